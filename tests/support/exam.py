"""A made-up exam of any size."""


def exam_csv(years=(2021, 2022), per_year=3):
    rows = [
        f"{year},{n},{'ABCD'[n % 4]},Which term is number {n} of {year}?,alpha,beta,gamma,delta"
        for year in years
        for n in range(1, per_year + 1)
    ]
    return "\n".join(["year,question,key,text,A,B,C,D", *rows]) + "\n"


def lab_study(url, models=("m1",), runs=2, concurrency=4, **settings):
    """The config of a study that asks `models` at `url` the questions in `exam.csv`."""
    return {
        "questions": [{"table": "exam.csv"}],
        "runs": runs,
        "providers": {"lab": {"base_url": url, "concurrency": concurrency}},
        "models": {name: {"provider": "lab", "id": name, "input": "text"} for name in models},
    } | settings
