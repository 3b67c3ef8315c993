"""One model's job: ask what the journal lacks, then write all of that model's shards."""

import logging
from collections.abc import Mapping

from examinee.ask.caller import too_many_failures
from examinee.ask.chat import Chat
from examinee.ask.faults import Fault, QuestionFault
from examinee.ask.holdings import Cell, Holdings
from examinee.ask.retries import ask_for_retry
from examinee.ask.server import serving
from examinee.ask.shards import write_shards
from examinee.ask.sitting import Sitting
from examinee.config.study import Study
from examinee.errors import StudyError
from examinee.job import note
from examinee.layout import folder_name

# Past this share of failed calls, a report would describe the outage more than the model.
_MOST_FAILED = 0.1
_WITHOUT_IT = (
    "Every reply received is kept in journal/. For a report without a model that cannot finish, "
    "remove it from 'models' in the config and run the same command."
)

log = logging.getLogger(__name__)


def run(study: Study, folder: str) -> None:
    name = next(name for name in study.asked_models if folder_name(name) == folder)
    try:
        _sit(Sitting(study, name))
    except StudyError as error:
        raise StudyError(f"{name}: {error}", _WITHOUT_IT) from None


def _sit(sitting: Sitting) -> None:
    with sitting.journal:
        held = Holdings(sitting)
        faults: Mapping[Cell, Fault] = {}
        if cells := held.missing():
            log.info("%s: %d calls to make, of %d", sitting.name, len(cells), sitting.size)
            with serving(sitting) as base_url:
                faults = Chat(sitting, held, base_url, cells).ask_all()
        if faults:
            _accept_or_stop(sitting, list(faults.values()))
        errors = {(call.request, run): str(fault) for (call, run), fault in faults.items()}
        write_shards(sitting, held, errors)


def _accept_or_stop(sitting: Sitting, faults: list[Fault]) -> None:
    unexplained = [fault for fault in faults if not isinstance(fault, QuestionFault)]
    allowed = max(sitting.study.runs, _MOST_FAILED * sitting.size)
    if len(unexplained) > allowed or len(faults) == sitting.size:
        raise too_many_failures(len(faults), (unexplained or faults)[-1])
    ask_for_retry(sitting.name)
    note(
        f"{sitting.name}: {len(faults)} of {sitting.size} calls failed ({faults[-1]}). They count "
        "as missing, never as wrong, and the next run tries them again."
    )
