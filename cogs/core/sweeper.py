"""The one loop behind every deadline. It sleeps until the next is due, so idle tables cost nothing."""

import logging
import math

from discord.ext import tasks

from bot.tables.runtime import RETRY_SECONDS, Tables
from bot.tables.sweep import Sweep
from db import tables
from db.guilds import Shards

log = logging.getLogger(__name__)

# Other processes can set deadlines too, and cannot wake this one.
_LONGEST_SLEEP_SECONDS = 900.0
_SHORTEST_SLEEP_SECONDS = 0.02


class Sweeper:
    def __init__(self, runtime: Tables, shards: Shards) -> None:
        self._runtime, self._shards = runtime, shards
        self._sweep = Sweep(runtime, shards)
        self._loop = tasks.loop(seconds=_LONGEST_SLEEP_SECONDS)(self._tick)
        self._tick_at = self._wake_at = math.inf
        runtime.wake_at = self.wake_at

    async def start(self) -> None:
        await self.renew_deadlines()
        self._loop.start()

    async def renew_deadlines(self) -> None:
        await self._runtime.database.write(tables.renew_deadlines, self._shards, self._runtime.now())

    def stop(self) -> None:
        self._loop.cancel()

    def wake_at(self, at: float) -> None:
        if at < self._wake_at and self._tick_at < math.inf:
            self._wake_at = at
            # The loop counts its interval from when the present tick was due. It must not wake a hair early.
            self._loop.change_interval(seconds=max(at - self._tick_at + 1e-5, _SHORTEST_SLEEP_SECONDS))

    async def _tick(self) -> None:
        following, interval = self._loop.next_iteration, self._loop.seconds
        now = self._runtime.now()
        self._tick_at = following.timestamp() - interval if following and interval else now
        self._wake_at = math.inf
        self.wake_at(now + _LONGEST_SLEEP_SECONDS)
        try:
            await self._sweep.run()
        except Exception:
            log.exception("a sweep of deadlines failed")
            self.wake_at(self._runtime.now() + RETRY_SECONDS)
