"""Runs every analysis in the catalog and writes its tables."""

import logging
import os
import platform
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING

from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.job import note
from examinee.statistics import r
from examinee.statistics.analysis import NOTE, Analysis, Results, Unsupported
from examinee.statistics.catalog import ANALYSES, SOFTWARE, STATUS, TABLES

if TYPE_CHECKING:
    import pandas as pd

    from examinee.statistics.sittings import Sittings

FAULT = "A fault in Examinee stopped this analysis. Please report it with analyse.log."

log = logging.getLogger(__name__)


def run(study: Study) -> None:
    os.environ.update(r.ONE_THREAD)
    # R loads its packages while Python imports its own.
    _scripts()
    import pandas as pd

    from examinee.statistics.sittings import Sittings

    layout = study.layout
    sittings = Sittings.build(
        study, pd.read_parquet(layout.responses), pd.read_parquet(layout.questions)
    )
    for name, rows in analyse_all(sittings).items():
        TABLES[name].write(rows, layout)


def analyse_all(sittings: "Sittings") -> dict[str, "pd.DataFrame | None"]:
    """The rows of every table; `None` where the design cannot support it."""
    import pandas as pd

    results = _run_analyses(sittings)
    tables: dict[str, pd.DataFrame | None] = {
        name: rows if isinstance(rows, pd.DataFrame) else None
        for result in results.values()
        for name, rows in result.items()
        if name != NOTE
    }
    tables[STATUS.name] = pd.DataFrame([_status(each, results[each.name]) for each in ANALYSES])
    versions = {"Python": platform.python_version()}
    versions |= {name: version(name) for name in ("examinee", "numpy", "pandas", "scipy")}
    for script in _scripts():
        versions |= script.versions()
    tables[SOFTWARE.name] = pd.DataFrame(versions.items(), columns=["name", "version"])
    return tables


def _scripts() -> list[r.Script]:
    return [r.script(analysis.script) for analysis in ANALYSES if analysis.script]


def _run_analyses(sittings: "Sittings") -> dict[str, Results]:
    """R fits go on in their own processes, and whatever waits for one runs last."""
    source = {table.name: each.name for each in ANALYSES for table in each.tables}
    results: dict[str, Results] = {}

    def attempt(analysis: Analysis) -> Results:
        needed = {name: results[source[name]][name] for name in (*analysis.needs, *analysis.uses)}
        return _attempt(analysis, sittings, needed)

    with ThreadPoolExecutor() as pool:
        fits = {each.name: pool.submit(attempt, each) for each in ANALYSES if each.script}
        waiting = []
        for analysis in (each for each in ANALYSES if not each.script):
            if all(source[name] in results for name in (*analysis.needs, *analysis.uses)):
                results[analysis.name] = attempt(analysis)
            else:
                waiting.append(analysis)
        results |= {name: fit.result() for name, fit in fits.items()}
    for analysis in waiting:
        results[analysis.name] = attempt(analysis)
    return results


def _attempt(analysis: Analysis, sittings: "Sittings", needed: Results) -> Results:
    try:
        if not sittings.models:
            raise Unsupported("No response could be scored.")
        for name in analysis.needs:
            if isinstance(rows := needed[name], Unsupported):
                raise rows
        analyse: Callable[..., Results]
        analyse = import_module(f"examinee.statistics.{analysis.name}").analyse
        result = analyse(sittings, **needed)
        return {table.name: result[table.name] for table in analysis.tables} | {
            NOTE: result.get(NOTE, "")
        }
    except Unsupported as unsupported:
        reason = unsupported
    except MemoryError:
        raise StudyError(
            "The statistics ran out of memory. Close other programs and run the same command again."
        ) from None
    except (StudyError, OSError):
        # No property of the data, so the job must fail, and the next run will try again.
        raise
    except Exception:
        # The other analyses are still sound, and the run's last lines say that this one is missing.
        log.exception("The details of a fault:")
        note(f"{analysis.title}: {FAULT}")
        reason = Unsupported(FAULT)
    return {table.name: reason for table in analysis.tables}


def _status(analysis: Analysis, result: Results) -> dict[str, object]:
    reasons = {name: str(rows) for name, rows in result.items() if isinstance(rows, Unsupported)}
    return {
        "analysis": analysis.name,
        "title": analysis.title,
        "done": len(reasons) < len(analysis.tables),
        "reason": " ".join(dict.fromkeys(reasons.values())),
        "empty_tables": " ".join(reasons),
        "note": result.get(NOTE, ""),
    }
