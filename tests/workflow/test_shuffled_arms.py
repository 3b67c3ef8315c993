"""A shuffled study, from the calls to the tables."""

import re

from support.candidates import holds, one
from support.exam import exam_csv, lab_study
from support.provider import Response, completion
from support.study import StudyFolder

TERMS = ["alpha", "beta", "gamma", "delta"]
HURRIED = "Be quick. {question} Choose {pick}."


def sit(request):
    """`first` falls back on A for odd questions. `steady` errs on a third when it is hurried."""
    number = int(re.search(r"number (\d+)", request.prompt)[1])
    mistaken = "Be quick" in request.prompt and number % 3 == 0
    shown = sorted(TERMS, key=request.prompt.index)
    letter = "ABCD"[shown.index(TERMS[(number + mistaken) % 4])]
    if request.model == "first" and number % 2:
        letter = "A"
    return Response(completion(f"Answer: {letter}", model=f"{request.model}-v1"))


def test_a_letter_bias_and_a_prompt_effect_are_told_apart(tmp_path, provider):
    provider.respond = sit
    config = lab_study(provider.url, ["first", "steady"], runs=4, shuffle_options=True)
    config["models"]["hurried"] = config["models"]["steady"] | {"prompt": HURRIED}
    study = StudyFolder(tmp_path, **config)
    study.write("exam.csv", exam_csv(per_year=12))
    study.run("tables")
    assert provider.n_calls == 3 * 24 * 4

    # In four runs each key stands once in each position.
    bias = study.table("position_bias")
    assert set(bias.loc[bias["significant"], "model"]) == {"first"}
    holds(one(bias, model="first", option="A"), share=5 / 8, key_share=1 / 4, p=2 / 2**12)
    assert (bias.loc[bias["model"] != "first", "bias"] == 0).all()
    assert not study.table("option_bias")["confounded"].any()

    arms = one(study.table("arms"), model_a="steady", model_b="hurried")
    holds(arms, difference=1 / 3, p=2 / 2**8, differs_in="prompt")
    stability = study.table("stability")
    holds(one(stability, model="hurried"), agreement=1)
    holds(one(stability, model="first"), agreement=1 / 2)

    holds(one(study.table("study"), n_models=3), shuffled=True, n_answered=288)
    holds(one(study.table("serving"), model="hurried"), served_model="steady-v1", mixed=False)
    holds(one(study.table("cost"), model="first"), prompt_tokens=100, completion_tokens=5)
