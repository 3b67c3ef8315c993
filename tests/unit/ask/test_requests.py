import json
from pathlib import Path

import pytest

from examinee.ask.endpoint import Endpoint
from examinee.ask.prompt import fill
from examinee.config.models import Provider
from examinee.errors import StudyError
from support.provider import Response, answer, completion, error

KEY = "sk-or-v1-0123456789abcdef"


def test_a_plain_server_gets_the_question_and_nothing_else(desk, provider):
    desk.ask()
    first = next(call for call in provider.calls if "1 of 2021" in call.prompt)
    assert first.body.keys() == {"model", "messages"}
    assert "authorization" not in first.headers
    assert first.prompt == (
        "Answer this multiple-choice exam question.\n\nWhich term is number 1 of 2021?\n\n"
        "A. alpha\nB. beta\nC. gamma\nD. delta\n\nChoose the single best option. Options are "
        'lettered A, B, C and so on, in the order shown. Reply with "Answer:" and your choice in '
        "letters, and nothing else."
    )


def test_openrouter_runs_are_private_and_independent_whatever_is_added(desk, provider):
    desk.use_openrouter()
    extra = {"provider": {"zdr": True}, "plugins": [{"id": "other"}], "top_p": 0.9}
    desk.model |= {"hosts": ["alpha"], "reasoning_effort": "low", "extra_body": extra}
    desk.ask()
    call = provider.calls[0]
    assert call.headers["x-openrouter-cache"] == "false"
    assert {name: value for name, value in call.body.items() if name != "messages"} == {
        "model": "m1",
        "provider": {
            "data_collection": "deny",
            "order": ["alpha"],
            "allow_fallbacks": False,
            "zdr": True,
        },
        "plugins": [
            {"id": "web", "enabled": False},
            {"id": "context-compression", "enabled": False},
            {"id": "other"},
        ],
        "reasoning": {"effort": "low"},
        "top_p": 0.9,
    }


def test_settings_take_the_servers_own_names(desk, provider):
    desk.server["max_tokens_field"] = "max_completion_tokens"
    desk.model |= {"temperature": 0, "max_tokens": 9, "reasoning_effort": "high"}
    sent = {"temperature": 0, "max_completion_tokens": 9, "reasoning_effort": "high"}
    assert json.loads(desk.ask().settings.iloc[0]) == sent
    assert sent.items() <= provider.calls[0].body.items()


def test_a_reply_keeps_its_provenance(desk, provider):
    hosts = {"endpoints": {"available": [{"provider": "X"}, {"provider": "Y", "selected": True}]}}
    usage = {"cost": 0.5, "completion_tokens_details": {"reasoning_tokens": 3}}
    body = completion(
        "B \ud83d", message={"reasoning": "Hm"}, usage=usage, openrouter_metadata=hosts
    )
    provider.respond = lambda request: Response(body)
    row = desk.ask().iloc[0]
    assert (row.reply, row.reasoning, row.served_model, row.host) == (
        "B ?",
        "Hm",
        "served-model",
        "Y",
    )
    assert (row.prompt_tokens, row.completion_tokens, row.reasoning_tokens) == (100, 5, 3)
    assert row.cost_usd == 0.5 and row.latency_s > 0 and row.time.endswith("+00:00")


def test_a_built_in_key_goes_to_another_address_only_if_named(desk, provider, monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", KEY)
    assert Endpoint("openrouter", Provider()).api_key() == KEY
    desk.use_openrouter()
    desk.ask()
    assert not any(
        "authorization" in seen.headers for seen in provider.take_calls() + provider.gets
    )
    desk.server["api_key_env"] = "OPENROUTER_API_KEY"
    desk.config["runs"] = 3
    desk.ask()
    assert {call.headers["authorization"] for call in provider.calls} == {f"Bearer {KEY}"}


@pytest.mark.parametrize(
    "line", ["LAB_KEY={}\n", '\ufeffLAB_KEY = "{}"\r\n', "export LAB_KEY='{}' # mine"]
)
def test_the_key_is_read_from_dot_env_as_people_write_it(desk, provider, line):
    desk.server["api_key_env"] = "LAB_KEY"
    with pytest.raises(StudyError, match=r"LAB_KEY=\.\.\. in a file named \.env"):
        desk.ask()
    Path(".env").write_text(line.format(KEY), encoding="utf-8")
    desk.ask()
    assert provider.calls[0].headers["authorization"] == f"Bearer {KEY}"


def test_a_key_that_the_server_echoes_is_not_kept_or_shown(desk, provider, monkeypatch):
    monkeypatch.setenv("LAB_KEY", KEY)
    desk.server["api_key_env"] = "LAB_KEY"
    provider.respond = lambda r: (
        answer(r, debug=KEY) if provider.n_calls < 3 else error(403, f"Not {KEY}")
    )
    with pytest.raises(StudyError, match=r"Not \[key\]"):
        desk.ask()
    assert '"debug":"[key]"' in desk.journal_text()


def test_a_proxy_setting_never_diverts_calls_to_this_machine(desk, provider, monkeypatch):
    with type(provider)() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        desk.ask()
        assert not proxy.calls and not proxy.gets


def test_a_question_is_never_read_as_a_template():
    assert fill("{question} {pick} {json}", "{pick}", 1) == "{pick} the single best option {json}"
    assert fill("Be brief.", "Q", 2) == "Be brief.\n\nQ\n\nChoose exactly 2 options."


def test_a_route_that_the_exam_cannot_serve_is_named(desk):
    desk.model["input"] = "image"
    with pytest.raises(StudyError, match="no question has an image"):
        desk.ask()
