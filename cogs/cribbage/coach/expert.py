"""The expert as the event loop sees it: in the worker process, and never waited on for ever."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from bot.analysis.cribbage import choose, tasks
from bot.analysis.cribbage.advice import Rated
from bot.analysis.cribbage.review import Decision, Graded, grade
from bot.games.cards import Card
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import View
from bot.games.refusal import Refusal
from bot.workers import Worker

log = logging.getLogger(__name__)

T = TypeVar("T")

MOVE_SECONDS = 4.0
STUCK_SECONDS = 120.0
"""Far longer than compiling takes. A worker that is this late is replaced."""


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("HAL could not work that out just now. Please try again in a minute.")


class Expert:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._oldest: tuple[Future[Any], float] | None = None

    def warm_up(self) -> None:
        self._submit(tasks.warm_up)

    async def move(self, view: View, seed: int | None) -> tuple[Card, ...]:
        try:
            return await self._ask(partial(choose, "expert", view, seed=seed), MOVE_SECONDS)
        except Unavailable:
            log.warning("HAL makes the intermediate's move instead of the expert's")
            return choose("intermediate", view, seed=seed)

    async def rate(self, view: View) -> list[Rated]:
        return await self._ask(partial(tasks.rate, view), STUCK_SECONDS)

    async def grade(self, decisions: Sequence[Decision]) -> list[Graded]:
        # One at a time, so that a move in another game waits for one decision and not for all.
        return [grade(decision, await self.rate(decision.view)) for decision in decisions]

    async def chances_before(
        self, variant: Variant, deals: Sequence[tuple[int, Sequence[int]]]
    ) -> list[float]:
        return await self._ask(partial(tasks.chances_before, variant, deals), STUCK_SECONDS)

    async def _ask(self, task: Callable[[], T], seconds: float) -> T:
        try:
            # Shielded: a task left to finish goes on compiling, and shows whether the worker is stuck.
            return await asyncio.wait_for(asyncio.shield(_awaitable(self._submit(task))), seconds)
        except TimeoutError as error:
            log.warning("the cribbage expert gave no answer in %g s", seconds)
            raise Unavailable from error
        except Exception as error:
            log.warning("the cribbage expert failed", exc_info=True)
            raise Unavailable from error

    def _submit(self, task: Callable[[], T]) -> Future[T]:
        now = time.monotonic()
        if self._oldest is not None and self._oldest[0].done():
            self._oldest = None
        elif self._oldest is not None and now - self._oldest[1] >= STUCK_SECONDS:
            log.warning("the cribbage expert's process is stuck, and is being replaced")
            self._worker.stop()
            self._oldest = None
        future = self._worker.submit(task)
        self._oldest = self._oldest or (future, now)
        return future


def _awaitable(future: Future[T]) -> asyncio.Future[T]:
    wrapped = asyncio.wrap_future(future)
    # One that fails after its waiter has given up would otherwise be logged as an error nobody saw.
    wrapped.add_done_callback(lambda done: done.cancelled() or done.exception())
    return wrapped
