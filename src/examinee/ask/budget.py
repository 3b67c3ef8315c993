"""The study's spending, read from the journal itself so that no second count can drift from it."""

import os
import re
import threading
from collections import Counter

from examinee.ask.endpoint import Endpoint
from examinee.ask.journal import Journal
from examinee.config.study import DEFAULT_BUDGET_USD, Study
from examinee.errors import StudyError
from examinee.layout import JOURNAL

_COST = re.compile(rb'^\{"format":\d+,"cost_usd":([\d.e+-]+)[,}]', re.MULTILINE)
_ROUNDING_USD = 1e-9


class Ledger:
    """Follows every journal file, whichever job is appending to it."""

    def __init__(self) -> None:
        self._read_to: Counter[str] = Counter()
        self._reading = threading.Lock()
        self.spent_in: dict[str, float] = {}

    def spent(self) -> float:
        with self._reading:
            for file in os.scandir(JOURNAL) if JOURNAL.exists() else ():
                if file.name.endswith(".jsonl") and file.stat().st_size > self._read_to[file.name]:
                    self._catch_up(file.name)
            return sum(self.spent_in.values())

    def _catch_up(self, name: str) -> None:
        with (JOURNAL / name).open("rb") as file:
            file.seek(self._read_to[name])
            while lines := file.readlines(1 << 22):
                block = b"".join(lines)
                whole = block[: block.rfind(b"\n") + 1]
                costs = sum(map(float, _COST.findall(whole)))
                self.spent_in[name] = self.spent_in.get(name, 0) + costs
                self._read_to[name] += len(whole)
                if len(whole) < len(block):  # Another job is still writing this line.
                    break


def cap_usd(study: Study) -> float:
    return DEFAULT_BUDGET_USD if study.budget_usd is None else study.budget_usd


class Budget:
    """One job's view of the cap that all jobs share."""

    def __init__(
        self, study: Study, endpoint: Endpoint, journal: Journal, estimate_usd: float | None
    ) -> None:
        self._cap = cap_usd(study)
        self._applies = endpoint.is_paid or study.budget_usd is not None
        self._sharers = max(1, len(study.asked_models))
        self._ledger = Ledger()
        self._estimate_usd = estimate_usd
        self._calls = 0
        self.spent_here = 0.0
        if self._applies:
            self._ledger.spent()
        # A server on this machine is free until it reports a cost, as a gateway would.
        has_charged = self._ledger.spent_in.get(journal.path.name, 0) > 0
        self._may_charge = has_charged or (
            endpoint.is_paid if estimate_usd is None else estimate_usd > 0
        )

    def record(self, cost_usd: float | None) -> None:
        self._calls += 1
        self.spent_here += cost_usd or 0

    def calls_allowed(self) -> float:
        """How many calls may be in flight. Near the cap it falls to one, so overshoot is small."""
        if not self._applies:
            return float("inf")
        each = self.spent_here / self._calls if self._calls else self._estimate_usd
        if not (self._may_charge or self.spent_here):
            return 1 if each is None else float("inf")
        spent = self._ledger.spent()
        if spent + _ROUNDING_USD >= self._cap:
            raise StudyError(
                f"the study has spent {dollars(spent)} of its {dollars(self._cap)} cap, so raise "
                "budget_usd in the config and run the same command to go on."
            )
        if each is None:
            return 1
        return max(1, (self._cap - spent) / self._sharers / each) if each else float("inf")


def dollars(amount: float) -> str:
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"
