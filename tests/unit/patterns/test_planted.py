"""Quick versions of benchmarks/planted_effects.py. The limits allow for so few trials."""

import pytest

from support import planted

SIZES = {planted.contamination: 1000}


@pytest.mark.parametrize("scenario", planted.WITH_EFFECT)
def test_without_an_effect_the_analysis_stays_quiet(scenario):
    figures = planted.summary(planted.trials(scenario, 60, False, 40))
    assert figures["rejected"].max() <= 0.125
    assert (figures["covered"].dropna() >= 0.875).all()


@pytest.mark.parametrize("scenario", planted.WITH_EFFECT)
def test_a_planted_effect_is_found(scenario):
    figures = planted.summary(planted.trials(scenario, SIZES.get(scenario, 400), True, 3))
    assert figures["found"].max() == 1


@pytest.mark.parametrize(
    ("scenario", "size"),
    [(planted.route, 0.10), (planted.open_weights, -0.10), (planted.humans, -0.10)],
)
def test_a_planted_effect_is_measured_at_its_size(scenario, size):
    figures = planted.summary(planted.trials(scenario, 2000, True, 3))
    assert figures["estimate"].item() == pytest.approx(size, abs=0.015)


def test_intervals_cover():
    figures = planted.summary(planted.trials(planted.descriptions, 60, False, 30))
    assert figures["covered"].min() >= 0.9
    assert figures["width"].max() < 0.4
