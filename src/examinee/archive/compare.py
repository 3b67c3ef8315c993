"""In an unpacked archive: says whether the rebuilt tables are the archived ones."""

import filecmp

import numpy as np

from examinee.archive.contents import ARCHIVED
from examinee.config.study import Study
from examinee.files.atomic import write_text
from examinee.files.write import read_own_csv
from examinee.job import note
from examinee.report.tables import DECLARED
from examinee.report.words import listed
from examinee.statistics.catalog import SOFTWARE

SAME, CLOSE, DIFFERENT = "identical", "equal but for rounding", "different"
_RELATIVE, _ABSOLUTE = 1e-6, 1e-9


def run(study: Study) -> None:
    layout = study.layout
    verdicts = {
        file.stem: _verdict(file.stem, study) for file in sorted(ARCHIVED.tables.glob("*.csv"))
    }
    others = {name: verdict for name, verdict in verdicts.items() if verdict != SAME}
    summary = f"All {len(verdicts)} tables are identical to the archived ones, byte for byte."
    if others:
        summary = f"{len(verdicts) - len(others)} of {len(verdicts)} tables are identical."
        for kind in (CLOSE, DIFFERENT):
            if names := [name for name in others if others[name] == kind]:
                summary += f" These are {kind}: {listed(names)}."
        if SOFTWARE.name in others:
            summary += f" The software differs from that in {ARCHIVED.table(SOFTWARE.name)}."
    lines = [summary, "", *(f"{name}.csv: {verdict}" for name, verdict in verdicts.items())]
    write_text(layout.rebuild_check, "\n".join(lines) + "\n")
    note(summary)


def _verdict(name: str, study: Study) -> str:
    """Another processor's arithmetic can change a number's last digits."""
    files = ARCHIVED.table(name), study.layout.table(name)
    if name not in DECLARED or not files[1].exists():
        return DIFFERENT
    if filecmp.cmp(*files, shallow=False):
        return SAME
    if len({file.read_bytes().partition(b"\n")[0] for file in files}) > 1:
        return DIFFERENT
    then, now = (read_own_csv(file, DECLARED[name].dtypes) for file in files)
    numbers = then.select_dtypes("float64").columns
    if not then.drop(columns=numbers).equals(now.drop(columns=numbers)):
        return DIFFERENT
    close = np.allclose(then[numbers], now[numbers], _RELATIVE, _ABSOLUTE, equal_nan=True)
    return CLOSE if close else DIFFERENT
