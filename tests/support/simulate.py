"""Simulated exams whose truth is known, with runs about as alike as the published study's."""

import numpy as np
import pandas as pd
from scipy import special

from examinee.config.study import Study
from examinee.statistics.sittings import Sittings

QUESTION_SD = 1.5
# Correlations of the normal deviates that decide two responses to one question.
SAME_MODEL, SAME_FAMILY = 0.93, 0.3
FAMILY_SIZE = 3


def simulate(random, abilities, n_questions, runs=3, same_model=SAME_MODEL, easiness=None):
    """Model x question x run. Each response follows the Rasch model, but not independently."""
    n_models = len(abilities)
    if easiness is None:
        easiness = random.normal(0, QUESTION_SD, n_questions)
    same_family = min(SAME_FAMILY, same_model)
    family = random.normal(size=(n_models, n_questions, 1))[np.arange(n_models) // FAMILY_SIZE]
    deviate = (
        np.sqrt(same_family) * family
        + np.sqrt(same_model - same_family) * random.normal(size=(n_models, n_questions, 1))
        + np.sqrt(1 - same_model) * random.normal(size=(n_models, n_questions, runs))
    )
    chance = special.expit(np.add.outer(abilities, easiness))
    return (special.ndtr(deviate) < chance[:, :, None]).astype(float)


def true_accuracy(abilities):
    points, weights = np.polynomial.hermite_e.hermegauss(61)
    return special.expit(np.add.outer(abilities, QUESTION_SD * points)) @ weights / weights.sum()


def sittings_of(correct, years=1, names=None, **config):
    """Sittings of a model x question x run array. Models are `m0`, `m1`... and every key is A.

    `years` is a label for each question, or a number of years to deal the questions among.
    """
    n_models, n_questions, _ = correct.shape
    names = np.array(names or [f"m{model}" for model in range(n_models)], dtype=object)
    years = 2001 + np.arange(n_questions) % years if isinstance(years, int) else years
    questions = pd.DataFrame(
        {
            "year": list(map(str, years)),
            "question": [str(number + 1) for number in range(n_questions)],
            "key": "A",
            "n_options": 4,
            "n_select": 1,
        }
    )
    model, question, run = np.nonzero(~np.isnan(correct))
    right = correct[model, question, run]
    responses = questions.loc[question, ["year", "question", "key"]].assign(
        model=names[model],
        run=run + 1,
        selected=np.where(right == 1, "A", np.array(list("BCD"))[(model + question) % 3]),
        correct=right,
        status="answered",
    )
    study = Study.model_validate({"imports": [{"path": "simulated.csv"}], **config})
    return Sittings.build(study, responses.reset_index(drop=True), questions)
