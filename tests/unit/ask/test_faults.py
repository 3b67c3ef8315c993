import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examinee.ask.faults import RateLimit
from examinee.ask.reply import read_response, reported_cost
from examinee.ask.throttle import Throttle
from examinee.errors import StudyError
from support.faults import PASSING_FAULTS
from support.provider import Response, answer, completion, error, letter_for


def on_first_question(response):
    return lambda request: response if "1 of 2021" in request.prompt else answer(request)


@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_a_passing_fault_is_retried_and_never_scored(desk, provider, fault):
    provider.respond = lambda r: PASSING_FAULTS[fault] if r.attempt == 1 else answer(r)
    shards = desk.ask()
    assert len(provider.calls) == 12 + 6
    assert set(shards.outcome) == {"replied"}
    assert set(shards.reply) == {f"Answer: {letter_for(call)}" for call in provider.calls}


def test_an_empty_reply_that_was_charged_for_is_retried_and_its_cost_kept(desk, provider):
    paid = {"usage": {"cost": 0.01}}
    provider.respond = lambda r: (
        Response(completion("", **paid)) if r.attempt == 1 else answer(r, **paid)
    )
    shards = desk.ask()
    assert shards.reply.str.startswith("Answer").all()
    assert shards.cost_usd.sum() == pytest.approx(0.18)


@pytest.mark.parametrize(
    "body",
    [
        b"\n\n   " + json.dumps(completion("Answer: B")).encode(),
        b": OPENROUTER PROCESSING\n\n: OPENROUTER PROCESSING\n"
        + json.dumps(completion("Answer: B")).encode(),
        completion([{"type": "thinking", "text": "A?"}, {"type": "text", "text": "Answer: B"}]),
        {"choices": [{"message": {"content": "Answer: B"}}], "usage": None, "error": None},
    ],
)
def test_each_form_of_success_is_read(desk, provider, body):
    provider.respond = lambda request: Response(body)
    assert desk.ask().reply.tolist() == ["Answer: B"] * 12
    assert len(provider.calls) == 12


@pytest.mark.parametrize(
    "slow", [{"padding_s": 600}, {"padding_s": 0.3, "stall_s": 600}, {"delay_s": 600}]
)
def test_the_deadline_ends_a_call_that_never_finishes(desk, provider, slow):
    desk.server |= {"timeout_s": 1, "concurrency": 12}
    provider.respond = lambda r: (
        Response(completion("Answer: J"), **slow) if r.attempt == 1 else answer(r)
    )
    assert not desk.ask().reply.str.contains("J").any()


def test_retry_after_holds_back_every_call_of_the_model(desk, provider):
    desk.server["concurrency"] = 1
    times = []

    def respond(request):
        times.append(time.monotonic())
        return error(429, "Wait", {"Retry-After": "1"}) if len(times) == 1 else answer(request)

    provider.respond = respond
    desk.ask()
    assert times[1] - times[0] >= 1


def test_rate_limits_outlast_the_usual_number_of_attempts(desk, provider):
    provider.respond = lambda r: error(429, "Busy") if provider.n_calls <= 100 else answer(r)
    assert set(desk.ask().outcome) == {"replied"}


def test_the_throttle_halves_under_rate_limits_and_recovers():
    throttle = Throttle(16, lambda: float("inf"))
    for _ in range(2):
        with pytest.raises(RateLimit), throttle.slot():
            raise RateLimit("busy")
    assert throttle.limit == 4
    for _ in range(100):
        with throttle.slot():
            pass
    assert throttle.limit == 16


@pytest.mark.parametrize(
    ("response", "remedy"),
    [
        (error(401, "No auth credentials found"), "api_key_env"),
        (error(402, "Insufficient credits"), "add credit"),
        (Response({"error": {"code": 402, "message": "Pay"}}), "add credit"),
        (
            Response({"error": {"message": "Quota", "code": "insufficient_quota"}}, 429),
            "add credit",
        ),
        (error(429, "Rate limit exceeded: free-models-per-day"), "tomorrow"),
        (error(429, "Wait", {"Retry-After": "86400"}), "later"),
        (error(404, "No endpoints found for m1."), "retired"),
        (error(400, "m1 is not a valid model ID"), "retired"),
        (error(404, "No endpoints found that support image input"), "input: ocr"),
        (
            error(500, "image input is not supported - you may need to provide the mmproj"),
            "input: ocr",
        ),
        (error(404, "No endpoints found matching your data policy"), "allow_data_collection"),
        (error(403, "Forbidden", error_type="permission_denied"), "rights"),
        (
            Response({"error": {"message": "No", "code": "unsupported_value"}}, 400),
            "remove that setting",
        ),
        (Response(b"", 307, {"Location": "/elsewhere"}), "base_url"),
        (Response(completion("A"), headers={"X-OpenRouter-Cache-Status": "HIT"}), "caching"),
    ],
)
def test_a_lasting_fault_stops_the_model_at_once_with_its_remedy(desk, provider, response, remedy):
    provider.respond = lambda request: response
    with pytest.raises(StudyError) as stop:
        desk.ask()
    assert remedy in stop.value.problems[0]
    assert "remove it from 'models'" in stop.value.problems[1]
    assert len(provider.calls) <= desk.server["concurrency"]


def test_an_unreachable_server_is_named(desk, provider):
    provider.close()
    with pytest.raises(StudyError, match=f"{provider.url} cannot be reached"):
        desk.ask()


def test_an_outage_stops_the_model_and_the_next_run_asks_only_the_rest(desk, provider):
    provider.respond = lambda r: answer(r) if provider.n_calls <= 4 else error(500, "Down")
    with pytest.raises(StudyError, match="calls failed"):
        desk.ask()
    provider.respond = answer
    provider.take_calls()
    assert set(desk.ask().outcome) == {"replied"}
    assert len(provider.calls) == 8


@pytest.mark.parametrize(
    "response",
    [
        error(500, "Always"),
        error(413, "Big"),
        error(400, "Long", error_type="context_length_exceeded"),
    ],
)
def test_one_failing_question_is_missing_and_is_tried_again_later(desk, provider, response):
    provider.respond = on_first_question(response)
    shards = desk.ask()
    failed = shards[shards.outcome == "failed"]
    assert failed[["year", "question", "reply"]].to_numpy().tolist() == [["2021", "1", ""]] * 2
    provider.respond = answer
    provider.take_calls()
    assert set(desk.ask().outcome) == {"replied"}
    assert len(provider.calls) == 2


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        (error(403, "Flagged", reasons=["self-harm"], flagged_input="Which"), "failed"),
        (error(400, "Blocked", error_type="content_policy_violation"), "failed"),
        (error(403, "Declined", error_type="refusal"), "refused"),
        (Response(completion(None, "content_filter", {"refusal": "I cannot help."})), "refused"),
    ],
)
def test_a_block_or_refusal_concerns_one_question_and_is_not_sent_again(
    desk, provider, response, outcome
):
    provider.respond = on_first_question(response)
    desk.ask()
    assert desk.ask().outcome.value_counts().to_dict() == {"replied": 10, outcome: 2}
    assert len(provider.calls) == 12
    assert "user_private" not in desk.journal_text()


def thinker(tokens_needed, server_cap=4096):
    def respond(request):
        cap = request.body.get("max_tokens", server_cap)
        if cap >= tokens_needed:
            return answer(request, usage={"cost": 0.02})
        return Response(completion("", "length", usage={"completion_tokens": cap, "cost": 0.01}))

    return respond


def test_a_servers_own_token_cap_is_raised_until_the_answer_fits(desk, provider):
    provider.respond = thinker(40_000)
    shards = desk.ask()
    assert set(shards.outcome) == {"replied"}
    assert shards.cost_usd.tolist() == pytest.approx([0.04] * 12)
    assert set(shards.settings) == {'{"max_tokens": 65536}'}
    assert len(provider.take_calls()) == 36
    desk.ask()
    assert not provider.calls


def test_the_users_own_token_cap_is_obeyed(desk, provider):
    provider.respond = thinker(40_000)
    desk.model["max_tokens"] = 100
    assert set(desk.ask().outcome) == {"truncated"}
    assert len(provider.calls) == 12


def test_a_cut_off_reply_stands_when_no_larger_cap_is_allowed(desk, provider):
    cut_off = thinker(40_000)
    provider.respond = lambda r: (
        error(400, "max_tokens is too large") if "max_tokens" in r.body else cut_off(r)
    )
    shards = desk.ask()
    assert set(shards.outcome) == {"truncated"}
    assert shards.cost_usd.sum() == pytest.approx(0.12)


FIELDS = ["choices", "message", "content", "usage", "cost", "text", "type", "completion_tokens"]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(), max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner),
)


@given(ANY_JSON, ANY_JSON)
def test_any_response_can_be_read(message, usage):
    body = {"choices": [{"message": message}], "usage": usage}
    reply, cost = read_response(body), reported_cost(body)
    assert reply.text.encode() is not None and reply.outcome == "replied"
    assert cost is None or cost >= 0
