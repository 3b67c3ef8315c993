"""Asking one model its missing questions, and journalling every response."""

from collections import Counter
from datetime import UTC, datetime

from examinee.ask.budget import Budget
from examinee.ask.caller import Caller
from examinee.ask.checks import check_model, needs_price
from examinee.ask.faults import Blocked, Fault, PassingFault, error_in, interpret
from examinee.ask.holdings import Cell, Holdings
from examinee.ask.journal import Record
from examinee.ask.reply import Reply, read_response, reported_cost
from examinee.ask.request import Body, chat_body
from examinee.ask.sitting import Sitting
from examinee.ask.transport import Exchange, Transport
from examinee.errors import StudyError
from examinee.job import note

_EMPTY_ATTEMPTS = 4
_CAP_GROWTH, _SMALLEST_RAISED_CAP = 4, 4096
_TOKEN_CAPS = {"max_tokens", "max_completion_tokens"}


class Chat:
    def __init__(self, sitting: Sitting, held: Holdings, base_url: str, cells: list[Cell]) -> None:
        self._sitting, self._held, self._cells = sitting, held, cells
        transport = Transport(sitting.endpoint, base_url)
        self._listing = listing = check_model(sitting, transport)
        for setting in listing.ignored_settings:
            note(f"{sitting.name}: this model ignores the setting '{setting}'.")
        estimate = listing.estimate([call for call, _ in cells], sitting.model.max_tokens)
        self._budget = Budget(sitting.study, sitting.endpoint, sitting.journal, estimate)
        self._caller: Caller[Cell] = Caller(sitting.name, transport, sitting.journal, self._budget)
        self._empty_replies: Counter[Cell] = Counter()

    def ask_all(self) -> dict[Cell, Fault]:
        return self._caller.complete(self._cells, self._ask)

    def _ask(self, cell: Cell) -> None:
        while not self._held.place(*cell):
            cut_off = self._held.cut_off(*cell)
            try:
                self._ask_once(cell, cut_off)
            except Fault as fault:
                if not cut_off or isinstance(fault, PassingFault):
                    raise
                # The server allows no larger cap, so the cut-off reply stands. It is paid for.
                self._journal(cut_off | {"final": True, "cost_usd": None})

    def _ask_once(self, cell: Cell, cut_off: Record | None) -> None:
        sitting, (call, _) = self._sitting, cell
        settings, raises = sitting.settings, 0
        if cut_off:
            settings = settings | {sitting.endpoint.max_tokens_field: cut_off["next_cap"]}
            raises = cut_off["cap_raises"] + 1
        body = chat_body(sitting.model_id, settings, call.prompt, call.image)
        self._caller.call(
            "/chat/completions", body, lambda exchange: self._keep(exchange, cell, settings, raises)
        )

    def _keep(self, exchange: Exchange, cell: Cell, settings: Body, raises: int) -> None:
        sitting, (call, run) = self._sitting, cell
        reply = read_response(exchange.body)
        fault = self._fault_in(exchange, reply, cell)
        cost = reported_cost(exchange.body)
        if cost is None and self._listing.tariff and (reply.completion_tokens or not fault):
            cost = self._listing.tariff.charge(call, reply)
        next_cap = None if fault else self._next_cap(reply, raises)
        if isinstance(fault, Blocked) or (exchange.status == 200 and exchange.text.strip()):
            self._journal(
                {
                    "cost_usd": cost,
                    "request": call.request,
                    "run": run,
                    "final": isinstance(fault, Blocked) or not (fault or next_cap),
                    "time": datetime.now(UTC).isoformat(timespec="seconds"),
                    "latency_s": round(exchange.latency_s, 4),
                    "endpoint": sitting.endpoint.identity,
                    "model": sitting.model_id,
                    "year": call.year,
                    "question": call.question,
                    "settings": settings,
                    "ignored_settings": self._listing.ignored_settings,
                    "cap_raises": raises,
                    "next_cap": next_cap,
                    "error": str(fault or ""),
                    "response": exchange.body or {"text": exchange.text},
                }
            )
        if cost or not fault:
            self._budget.record(cost)
        if fault and not isinstance(fault, Blocked):
            raise fault
        if not fault and cost is None and not sitting.endpoint.is_on_this_machine:
            raise needs_price()

    def _journal(self, record: Record) -> None:
        self._held.add(self._sitting.journal.append(record), record)

    def _fault_in(self, exchange: Exchange, reply: Reply, cell: Cell) -> Exception | None:
        if (error := error_in(exchange)) is not None:
            return interpret(exchange, error, self._sitting.endpoint)
        if exchange.headers.get("X-OpenRouter-Cache-Status") == "HIT":
            return StudyError(
                "the provider replayed a cached reply and runs would not be independent, so turn "
                "off response caching in the account."
            )
        if reply.text.strip() or reply.outcome != "replied":
            return None
        if not reply.completion_tokens:
            return PassingFault("the server sent no reply")
        # Usually a cold start. A model that keeps paying out tokens for it has replied so.
        self._empty_replies[cell] += 1
        if self._empty_replies[cell] < _EMPTY_ATTEMPTS:
            return PassingFault("the reply was empty")
        return None

    def _next_cap(self, reply: Reply, raises: int) -> int | None:
        """A larger token cap, where the server's own cut a reply off. The user's own is obeyed."""
        if reply.outcome != "truncated" or _TOKEN_CAPS & self._sitting.settings.keys():
            return None
        # Visible text that overruns twice is more often a loop than a long thought.
        if raises >= (1 if reply.text.strip() else 2):
            return None
        used = reply.completion_tokens or 0
        cap = max(used * _CAP_GROWTH, _SMALLEST_RAISED_CAP * _CAP_GROWTH**raises)
        cap = min(cap, self._listing.most_tokens or cap)
        return cap if cap > used else None
