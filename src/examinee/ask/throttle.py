"""How many of one model's calls are in flight: fewer under rate limits, more again after."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from examinee.ask.faults import RateLimit

_GROWTH_PER_REPLY = 0.25


class Halted(Exception):
    """The job is stopping, so this call was not made."""


class Throttle:
    def __init__(self, most: int, affordable: Callable[[], float]) -> None:
        self._most, self._affordable = most, affordable
        self.limit = float(most)
        self.in_flight = 0
        self.halted = threading.Event()
        self._changed = threading.Condition()
        self._paused_until = self._slowed_at = 0.0

    def halt(self) -> None:
        self.halted.set()
        with self._changed:
            self._changed.notify_all()

    @contextmanager
    def slot(self) -> Iterator[None]:
        self._enter()
        started = time.monotonic()
        try:
            yield
        except RateLimit as fault:
            self._slow_down(started, fault.wait_s)
            raise
        else:
            with self._changed:
                self.limit = min(self._most, self.limit + _GROWTH_PER_REPLY)
        finally:
            with self._changed:
                self.in_flight -= 1
                self._changed.notify()

    def _enter(self) -> None:
        with self._changed:
            while not self.halted.is_set():
                pause = self._paused_until - time.monotonic()
                if pause <= 0 and self.in_flight + 1 <= min(self.limit, self._affordable()):
                    self.in_flight += 1
                    self._changed.notify()  # The limit may have risen by more than one.
                    return
                self._changed.wait(pause if pause > 0 else 1)
            raise Halted

    def _slow_down(self, started: float, wait_s: float) -> None:
        with self._changed:
            now = time.monotonic()
            self._paused_until = max(self._paused_until, now + wait_s)
            # Calls that left before the last cut tell us nothing new.
            if started >= self._slowed_at:
                self.limit, self._slowed_at = max(1, self.limit / 2), now
