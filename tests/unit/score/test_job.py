def test_asked_and_imported_responses_are_marked(stage):
    stage.asked("Answer: D", "B", "Hmm.")
    stage.imported("D", "")
    assert stage.marks("model", "selected", "correct", "status", "origin") == [
        ("M", "D", 1, "answered", "asked"),
        ("M", "B", 0, "answered", "asked"),
        ("M", "", 0, "unreadable", "asked"),
        ("Old", "D", 1, "answered", "imported"),
        ("Old", "", 0, "unreadable", "imported"),
    ]


def test_a_failed_call_is_never_scored(stage):
    stage.asked("D", outcome="failed")
    stage.asked("D", model="N")
    assert stage.marks() == [("", None, "failed"), ("D", 1, "answered")]
