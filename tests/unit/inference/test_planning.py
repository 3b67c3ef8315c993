import numpy as np
import pandas as pd
import pytest

from examinee.statistics import planning
from examinee.statistics.signflip import sign_flip_p
from support.calibration import Design, abilities
from support.simulate import simulate, sittings_of

PAIR = abilities(Design((0.8, 0.7)))


def planned(correct, n_comparisons=1):
    return planning.analyse(sittings_of(correct), pd.DataFrame({"n_comparisons": [n_comparisons]}))


def test_the_planned_number_of_questions_gives_the_planned_power():
    random = np.random.default_rng(0)
    targets = planned(simulate(random, PAIR, 5000))["planning_targets"].set_index("difference")
    exams = (simulate(random, PAIR, targets["n_questions"][0.1]).mean(axis=2) for _ in range(1000))
    assert np.mean([sign_flip_p(a - b) < 0.05 for a, b in exams]) == pytest.approx(0.8, abs=0.05)


@pytest.mark.parametrize(("same_model", "advice"), [(0.93, "Add questions"), (0, "More runs")])
def test_the_forecast_for_more_runs_comes_true(same_model, advice):
    correct = simulate(np.random.default_rng(0), PAIR, 4000, runs=4, same_model=same_model)
    half, whole = (planned(correct[..., :n])["planning_summary"].iloc[0] for n in (2, 4))
    assert half["detectable_double_runs"] == pytest.approx(whole["detectable"], rel=0.03)
    assert half["detectable_double_questions"] == pytest.approx(
        half["detectable"] / 2**0.5, rel=0.01
    )
    assert half["advice"].startswith(advice)


def test_a_larger_family_needs_a_larger_difference():
    table = planned(simulate(np.random.default_rng(0), PAIR, 100), n_comparisons=14)["planning"]
    assert (table["detectable_corrected"] > 1.3 * table["detectable"]).all()
