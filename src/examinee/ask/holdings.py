"""Which of a sitting's calls the journal already holds."""

from collections import defaultdict

from examinee.ask.journal import Place, Record
from examinee.ask.sitting import Call, Sitting

Cell = tuple[Call, int]  # A call and its run.


class Holdings:
    """Keeps places in the file rather than replies, so that a million of them fit in memory."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._final: dict[int, dict[str, Place]] = defaultdict(dict)
        self._cut_off: dict[tuple[str, int], Record] = {}
        self._earlier_cost: dict[tuple[str, int], float] = defaultdict(float)
        for place, record in sitting.journal.scan():
            self.add(place, record)

    def add(self, place: Place, record: Record) -> None:
        request, run = record["request"], record["run"]
        if record["final"]:
            self._final[run].setdefault(request, place)
            return
        self._earlier_cost[request, run] += record["cost_usd"] or 0
        if record.get("next_cap"):
            self._cut_off[request, run] = record

    def place(self, call: Call, run: int) -> Place | None:
        return self._final[run].get(call.request)

    def cut_off(self, call: Call, run: int) -> Record | None:
        """The last reply that ran into a server's own token cap, if it awaits a larger one."""
        return self._cut_off.get((call.request, run))

    def earlier_cost(self, call: Call, run: int) -> float:
        """What was charged for attempts that did not end the call."""
        return self._earlier_cost.get((call.request, run), 0)

    def missing(self) -> list[Cell]:
        """A question that recurs word for word is one request, and is asked once a run."""
        cells = {
            (call.request, run): (call, run)
            for _, run, calls in self._sitting.papers()
            for call in calls
            if not self.place(call, run)
        }
        return list(cells.values())
