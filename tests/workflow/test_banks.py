"""Public banks go from their own files to scored replies, beside earlier results."""

import json

from support.exam import lab_study
from support.provider import Response, completion
from support.study import StudyFolder

MEDMCQA = (
    "id,question,opa,opb,opc,opd,cop,exp\n"
    "f1,Which is first?,RIGHT,b,c,d,0,SECRET\nf2,Which is third?,a,b,RIGHT,d,2,SECRET\n"
)
MEDQA = {
    "question": "Which is fifth?",
    "options": {"A": "a", "B": "b", "C": "None", "D": "d", "E": "RIGHT"},
    "answer": "RIGHT",
    "answer_idx": "E",
}
MMLU = "Which is second?,NA,RIGHT,c,d,B\nWhich is fourth?,a,b,c,RIGHT,D\n"
OWN = "question,text,A,B,C,D,key\n1,Which two?,a,RIGHT,c,RIGHT,bd\n2,Which not?,a,b,c,d,annulled\n"


def pick_right(request):
    letters = [line[0] for line in request.prompt.splitlines() if line.endswith("RIGHT")]
    return Response(completion(f"Answer: {', '.join(letters)}"))


def test_each_bank_is_asked_and_marked_by_its_own_key(tmp_path, provider):
    provider.respond = pick_right
    files = {"medmcqa": MEDMCQA, "medqa": json.dumps(MEDQA), "mmlu": MMLU, "own": OWN}
    study = StudyFolder(tmp_path, **lab_study(provider.url, runs=1))
    study.config["questions"] = [{"table": study.write(n, files[n]), "year": n} for n in files]
    study.config["imports"] = [{"path": study.write("wide.csv", "Year,Q,Earlier\nown,1,B\n")}]
    study.run("responses")

    assert study.responses()[["model", "selected", "correct"]].to_numpy().tolist() == [
        *(["m1", key, 1] for key in ("A", "C", "E", "B", "D", "BD")),
        ["Earlier", "B", 0],
    ]
    assert len(provider.calls) == 6
    assert not [call for call in provider.calls if "SECRET" in call.prompt]
    assert study.table("left_out")["reason"].tolist() == ["annulled"]
