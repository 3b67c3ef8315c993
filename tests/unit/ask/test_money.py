import pytest

from examinee.ask import plan
from examinee.ask.budget import Ledger
from examinee.ask.checks import check_model
from examinee.ask.progress import Progress, summarise
from examinee.ask.sitting import Sitting
from examinee.errors import StudyError
from support.provider import Response, answer, error

LISTED = {
    "id": "m1",
    "architecture": {"input_modalities": ["text"]},
    "supported_parameters": ["max_tokens"],
    "pricing": {"prompt": "0.0001", "completion": "0.002"},
}


def charging(cost):
    return lambda request: answer(request, usage={"cost": cost})


def test_the_cap_stops_the_model_and_raising_it_resumes(desk, provider):
    provider.respond = charging(0.1)
    desk.config["budget_usd"] = 0.5
    for _ in range(2):
        with pytest.raises(
            StudyError, match=r"spent \$0\.50 of its \$0\.50 cap, so raise budget_usd"
        ):
            desk.ask()
        assert len(provider.calls) == 5
    desk.config["budget_usd"] = 2
    assert len(desk.ask()) == len(provider.calls) == 12


def test_a_paid_service_is_capped_by_default(desk, provider):
    desk.use_openrouter()
    provider.respond = charging(4)
    with pytest.raises(StudyError, match=r"\$10\.00 cap"):
        desk.ask()
    assert len(provider.calls) == 3


def test_a_server_on_this_machine_is_free(desk):
    desk.config["budget_usd"] = 0
    assert len(desk.ask()) == 12


def test_a_configured_price_is_charged_by_tokens(desk):
    desk.model["price"] = {"input": 10, "output": 200}
    assert desk.ask().cost_usd.tolist() == pytest.approx([0.002] * 12)
    assert Ledger().spent() == pytest.approx(0.024)


def test_a_listed_price_is_charged_and_the_users_own_host_account_counts(desk, provider):
    provider.pages["/v1/models"] = Response({"data": [LISTED]})
    own_key = {"cost": 0.1, "is_byok": True, "cost_details": {"upstream_inference_cost": 2}}
    provider.respond = lambda r: answer(r, usage=own_key if "2021" in r.prompt else None)
    costs = desk.ask().groupby("year").cost_usd.mean()
    assert costs.tolist() == pytest.approx([2.1, 0.02])


def test_a_server_elsewhere_needs_a_price(desk):
    desk.server["base_url"] = "https://models.example/v1"
    with pytest.raises(StudyError, match="add 'price"):
        check_model(Sitting(desk.study(), "m1"), transport=None)


@pytest.mark.parametrize(
    ("page", "response", "message"),
    [
        ("/v1/models", Response({"data": [{"id": "m-1"}, {"id": "other"}]}), "Did you mean 'm-1'"),
        ("/v1/key", error(401, "User not found"), "API key"),
        ("/v1/key", Response({"data": {"limit_remaining": 0}}), "credit limit is spent"),
    ],
)
def test_checks_come_before_the_first_paid_call(desk, provider, page, response, message):
    desk.use_openrouter()
    provider.pages[page] = response
    for act in (desk.ask, lambda: plan.run(desk.study())):
        with pytest.raises(StudyError, match=message):
            act()
    assert not provider.calls


@pytest.mark.parametrize("listed", ["m1:latest", "models/m1"])
def test_a_servers_own_spelling_of_the_id_is_accepted(desk, provider, listed):
    provider.pages["/v1/models"] = Response({"data": [{"id": listed}]})
    assert len(desk.ask()) == 12


def test_an_ignored_setting_is_reported(desk, provider):
    provider.pages["/v1/models"] = Response({"data": [LISTED]})
    desk.model |= {"temperature": 0.2, "max_tokens": 50}
    assert set(desk.ask().ignored_settings) == {"temperature"}


def test_plan_counts_and_prices_without_calling(desk, provider, capsys):
    desk.model["price"] = {"input": 0, "output": 2000}
    desk.ask()
    provider.take_calls()
    desk.config |= {"runs": 3, "budget_usd": 0.5}
    plan.run(desk.study())
    printed = capsys.readouterr().out
    assert "m1 6 12 $0.60" in " ".join(printed.split())
    assert "Spent so far: $0.12 of a $0.50 cap" in printed
    assert "would stop this run early" in printed
    assert not provider.calls


def test_a_plan_without_models_says_how_to_add_one(desk, caplog):
    plan.run(desk.study().model_copy(update={"models": {}}))
    assert "add it to 'models'" in caplog.text


def test_progress_sums_the_jobs_and_waits_for_the_slowest():
    jobs = [Progress(100, 100, 1.0, 50, False), Progress(10, 100, 0.5, 20, True)]
    assert summarise(jobs) == "Calls: 110 of 200 done, $1.50 spent in this run, about 3 min left"
