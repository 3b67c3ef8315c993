import pandas as pd

from support.study import StudyFolder

EARLIER = "model,year,question,run,reply,key\nM,2024,1,1,The last one.,D\nM,2024,2,1,Answer: B,B\n"


def test_a_decision_reaches_the_responses_wherever_it_is_saved(tmp_path):
    study = StudyFolder(tmp_path, imports=[{"path": "earlier.csv"}])
    study.write("earlier.csv", EARLIER)
    study.run("responses")
    assert list(study.responses()["correct"]) == [0, 1]

    sheet = tmp_path / "results/to_review/unreadable.csv"
    decided = pd.read_csv(sheet).assign(decision="D")
    decided.to_csv(sheet, index=False)
    assert "Move the file there" in study.run("responses")
    assert list(study.responses()["correct"]) == [1, 1]
    assert "Nothing to be done" in study.run("responses")

    study.write("review/mine.csv", decided.assign(decision="C").to_csv(index=False))
    study.run("responses")
    assert list(study.responses()["selected"]) == ["C", "B"]
