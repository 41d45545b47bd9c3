"""Every command and click enters here, and is turned away at once if the bot or its sender is too busy."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import discord

from bot.games.refusal import Refusal
from bot.tables.servers import Servers
from cogs.core.reply import Reply

MOST_IN_FLIGHT = 300
MOST_IN_FLIGHT_FOR_A_USER = 12
_PRESSED_ABOVE, _PRESSED_SECONDS = 3, 1.0
_LONG_QUEUE, _LONG_WAIT_SECONDS = 12, 0.2


class Gate:
    def __init__(self, servers: Servers) -> None:
        self.in_flight: set[asyncio.Task[object]] = set()
        self.closing = False
        self.on_answer: Callable[[float], None] = lambda seconds: None
        self._unanswered_since: dict[Reply, float] = {}
        self._pressed_until = 0.0
        self._servers = servers
        self._by_user: Counter[int] = Counter()

    @property
    def is_pressed(self) -> bool:
        """Whether answers have just been queueing, so that anything only for show should be left out."""
        return time.perf_counter() < self._pressed_until

    async def admit(self, interaction: discord.Interaction) -> None:
        """Count the interaction until its task ends, or raise `Refusal`."""
        task, user_id = asyncio.current_task(), interaction.user.id
        if task is None or interaction.guild_id is None:
            raise Refusal("Pitboss plays in servers, not in direct messages.")
        if self.closing:
            raise Refusal("I'm restarting, so nothing changed. Try again in a moment.")
        if self._by_user[user_id] >= MOST_IN_FLIGHT_FOR_A_USER:
            raise Refusal("I'm still working on your earlier taps, so this one changed nothing.")
        if len(self.in_flight) >= MOST_IN_FLIGHT or self._is_falling_behind():
            raise Refusal("I'm too busy just now, so nothing changed. Try again in a moment.")
        reply = Reply.of(interaction)
        reply.on_answer = lambda: self._answered(reply)
        reply.watch()
        self.in_flight.add(task)
        self._unanswered_since[reply] = now = time.perf_counter()
        if len(self._unanswered_since) > _PRESSED_ABOVE:
            self._pressed_until = now + _PRESSED_SECONDS
        self._by_user[user_id] += 1
        task.add_done_callback(lambda _: self._leave(task, user_id, reply))
        reply.look = replace(reply.look, currency=(await self._servers.get(interaction.guild_id)).currency)

    async def drain(self, seconds: float) -> None:
        self.closing = True
        if waiting := self.in_flight - {asyncio.current_task()}:
            await asyncio.wait(waiting, timeout=seconds)

    def _is_falling_behind(self) -> bool:
        """A burst is let in whole, but a queue that stays long may not grow."""
        began = next(islice(self._unanswered_since.values(), _LONG_QUEUE, None), None)
        return began is not None and time.perf_counter() - began > _LONG_WAIT_SECONDS

    def _answered(self, reply: Reply) -> None:
        if (began := self._unanswered_since.pop(reply, None)) is not None:
            self.on_answer(time.perf_counter() - began)

    def _leave(self, task: asyncio.Task[object], user_id: int, reply: Reply) -> None:
        reply.release()
        self.in_flight.discard(task)
        self._unanswered_since.pop(reply, None)
        self._by_user[user_id] -= 1
        if not self._by_user[user_id]:
            del self._by_user[user_id]
