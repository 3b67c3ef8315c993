"""Making many calls to one model: in parallel, inside the budget, and through passing faults."""

import logging
import random
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type

from examinee.ask.budget import Budget
from examinee.ask.faults import Fault, PassingFault, QuestionFault, RateLimit, Unreachable
from examinee.ask.journal import Journal
from examinee.ask.progress import ProgressNote
from examinee.ask.throttle import Halted, Throttle
from examinee.ask.transport import Exchange, NoExchange, Transport
from examinee.errors import StudyError

Task = TypeVar("Task")
Result = TypeVar("Result")

_FIRST_WAIT_S, _LONGEST_WAIT_S = 0.25, 8
_FEWEST_ATTEMPTS = 3
_TICK_S = 0.5
_GRACE_S = 10

log = logging.getLogger(__name__)


class Caller(Generic[Task]):
    def __init__(self, label: str, transport: Transport, journal: Journal, budget: Budget) -> None:
        self._label, self._transport, self._journal, self._budget = (
            label,
            transport,
            journal,
            budget,
        )
        self._concurrency = transport.endpoint.concurrency
        self._patience_s = transport.endpoint.settings.retry_s
        self._throttle = Throttle(self._concurrency, budget.calls_allowed)
        self._waiting: deque[Task] = deque()
        self._done = self._failures_in_a_row = 0
        self._last_reply = time.monotonic()
        self._faults: dict[Task, Fault] = {}
        self._stop: BaseException | None = None

    def complete(self, tasks: Iterable[Task], work: Callable[[Task], None]) -> dict[Task, Fault]:
        """Run `work` on each task, and return those that failed. Raises what stops the model."""
        self._waiting.extend(tasks)
        note = ProgressNote(self._label, total=len(self._waiting))
        workers = [
            threading.Thread(target=self._work_through, args=[work], daemon=True)
            for _ in range(min(self._concurrency, len(self._waiting)))
        ]
        try:
            for worker in workers:
                worker.start()
            self._watch(workers, note, until=float("inf"))
        except BaseException:
            # Replies on their way are already paid for.
            self._throttle.halt()
            if self._throttle.in_flight:
                log.info("%s: waiting up to %d s for the calls in flight", self._label, _GRACE_S)
            self._watch(workers, None, until=time.monotonic() + _GRACE_S)
            raise
        finally:
            note.finish(self._done, self._budget.spent_here)
        if self._stop:
            raise self._stop
        return self._faults

    def call(
        self, path: str, body: Mapping[str, Any], keep: Callable[[Exchange], Result]
    ) -> Result:
        """Post until `keep`, which journals the response, raises no passing fault."""
        retrying = Retrying(
            retry=retry_if_exception_type(PassingFault),
            stop=self._out_of_patience,
            wait=_back_off,
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(self._attempt, path, body, keep)

    def _attempt(
        self, path: str, body: Mapping[str, Any], keep: Callable[[Exchange], Result]
    ) -> Result:
        with self._throttle.slot():
            try:
                result = keep(self._transport.post(path, body))
            except NoExchange as error:
                raise (PassingFault if error.reached_server else Unreachable)(str(error)) from None
        self._last_reply = time.monotonic()
        return result

    def _sleep(self, seconds: float) -> None:
        self._throttle.halted.wait(seconds)

    def _out_of_patience(self, state: RetryCallState) -> bool:
        fault = _fault(state)
        if isinstance(fault, RateLimit):  # While other calls succeed, this one's turn will come.
            return time.monotonic() + fault.wait_s - self._last_reply > self._patience_s
        overdue = (state.seconds_since_start or 0) > self._patience_s
        attempts = _FEWEST_ATTEMPTS if overdue else fault.attempts
        return state.attempt_number >= attempts or fault.wait_s > self._patience_s

    def _watch(
        self, workers: list[threading.Thread], note: ProgressNote | None, until: float
    ) -> None:
        for worker in workers:
            while worker.is_alive() and time.monotonic() < until:
                worker.join(_TICK_S)
                if worker.is_alive():
                    self._transport.cut_overdue()
                    self._journal.sync()
                    if note:
                        note.update(self._done, self._budget.spent_here)

    def _work_through(self, work: Callable[[Task], None]) -> None:
        while not self._throttle.halted.is_set():
            try:
                task = self._waiting.popleft()
            except IndexError:
                return
            try:
                work(task)
                self._failures_in_a_row = 0
            except Halted:
                return
            except Fault as fault:
                self._give_up(task, fault)
            except Exception as error:
                self._halt(error)
                return
            self._done += 1

    def _give_up(self, task: Task, fault: Fault) -> None:
        self._faults[task] = fault
        if isinstance(fault, Unreachable):
            self._halt(unreachable(str(fault)))
        elif isinstance(fault, RateLimit):
            remedy = "run the same command later, or raise the provider's retry_s"
            self._halt(
                StudyError(f"the provider's rate limit did not lift ({fault}), so {remedy}.")
            )
        elif not isinstance(fault, QuestionFault):
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= max(5, 2 * self._concurrency) and self._waiting:
                self._halt(too_many_failures(self._failures_in_a_row, fault))

    def _halt(self, cause: BaseException) -> None:
        self._stop = self._stop or cause
        self._throttle.halt()


def unreachable(cause: str) -> StudyError:
    return StudyError(f"{cause}, so check the server, its address and the network.")


def too_many_failures(count: int, fault: Fault) -> StudyError:
    passing = isinstance(fault, PassingFault)
    remedy = "run the same command later" if passing else "check this model's settings"
    return StudyError(f"{count} calls failed ({fault}), so {remedy}.")


def _fault(state: RetryCallState) -> PassingFault:
    fault = state.outcome and state.outcome.exception()
    assert isinstance(fault, PassingFault)
    return fault


def _back_off(state: RetryCallState) -> float:
    growing = min(_LONGEST_WAIT_S, _FIRST_WAIT_S * 2 ** min(state.attempt_number - 1, 10))
    return _fault(state).wait_s + growing * random.uniform(0.5, 1)
