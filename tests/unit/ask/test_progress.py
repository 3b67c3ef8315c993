from examinee.ask.progress import Progress, summarise


def test_time_left_is_the_slowest_running_model_s():
    jobs = [
        Progress(done=1000, total=1000, spent_usd=1.0, seconds=9000, running=False),
        Progress(done=100, total=400, spent_usd=0.25, seconds=60, running=True),
        Progress(done=300, total=400, spent_usd=0.25, seconds=60, running=True),
    ]
    line = "Calls: 1,400 of 1,800 done, $1.50 spent in this run, about 3 min left"
    assert summarise(jobs) == line


def test_no_time_is_promised_before_the_first_reply():
    assert summarise([Progress(0, 10, 0, 5, True)]).endswith("time left not yet known")
