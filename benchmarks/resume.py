"""Times finding nothing missing in a journal of a million replies, and a run with nothing to do."""

import contextlib
import shutil
import tempfile

from timing import report, time_study

from examinee.ask.sitting import Sitting
from examinee.config.study import Study
from support.exam import exam_csv, lab_study
from support.provider import Provider
from support.study import StudyFolder


def fill_journal(study: StudyFolder, template: dict[str, object]) -> None:
    """Copy one real record for every call, which is quicker than making a million calls."""
    with contextlib.chdir(study.path):
        config = Study.model_validate(study.config)
        for name in config.models:
            sitting = Sitting(config, name)
            with sitting.journal as journal:
                for _, run, calls in sitting.papers():
                    for call in calls:
                        journal.append(template | {"request": call.request, "run": run})


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Provider() as provider:
            small = StudyFolder(
                f"{folder}/small", **lab_study(provider.url, [f"m{n}" for n in range(15)], 3)
            )
            small.write("exam.csv", exam_csv(years=range(2021, 2026), per_year=24))
            small.run()
        idle = [time_study(small) for _ in range(5)]
        report("Nothing to do, 15 models x 120 questions x 3 runs", "examinee", *idle)
        with contextlib.chdir(small.path):
            template = next(Sitting(Study.model_validate(small.config), "m0").journal.records())

        # The provider is closed, so a run that found anything missing would fail.
        for models, runs in ((28, 3), (1, 84)):
            names = [f"m{number}" for number in range(models)]
            study = StudyFolder(f"{folder}/large", **lab_study(provider.url, names, runs))
            study.write("exam.csv", exam_csv(years=range(2021, 2026), per_year=2400))
            study.run("results/work/exam.parquet")
            fill_journal(study, template)
            work = f"Resuming {models} x 12,000 x {runs} journalled replies, to shards"
            report(work, "examinee", time_study(study, "shards"))
            shutil.rmtree(study.path)


if __name__ == "__main__":
    main()
