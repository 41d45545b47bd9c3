"""Every command and click enters here, and is turned away at once if the bot or its sender is too busy."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.games.refusal import Refusal
from bot.tables.servers import Servers
from cogs.core.reply import Reply

MOST_IN_FLIGHT = 300
MOST_IN_FLIGHT_FOR_A_USER = 12


class Gate:
    def __init__(self, servers: Servers) -> None:
        self.in_flight: set[asyncio.Task[object]] = set()
        self.closing = False
        self.on_answer: Callable[[float], None] = lambda seconds: None
        self._servers = servers
        self._by_user: Counter[int] = Counter()

    async def admit(self, interaction: discord.Interaction) -> None:
        """Count the interaction until its task ends, or raise `Refusal`."""
        task, user_id = asyncio.current_task(), interaction.user.id
        if task is None or interaction.guild_id is None:
            raise Refusal("Pitboss plays in servers, not in direct messages.")
        if self.closing:
            raise Refusal("I'm restarting, so nothing changed. Try again in a moment.")
        if self._by_user[user_id] >= MOST_IN_FLIGHT_FOR_A_USER:
            raise Refusal("I'm still working on your earlier taps, so this one changed nothing.")
        if len(self.in_flight) >= MOST_IN_FLIGHT:
            raise Refusal("I'm too busy just now, so nothing changed. Try again in a moment.")
        reply, began = Reply.of(interaction), time.perf_counter()
        reply.on_answer = lambda: self.on_answer(time.perf_counter() - began)
        reply.watch()
        self.in_flight.add(task)
        self._by_user[user_id] += 1
        task.add_done_callback(lambda _: self._leave(task, user_id, reply))
        reply.look = replace(reply.look, currency=(await self._servers.get(interaction.guild_id)).currency)

    async def drain(self, seconds: float) -> None:
        self.closing = True
        if waiting := self.in_flight - {asyncio.current_task()}:
            await asyncio.wait(waiting, timeout=seconds)

    def _leave(self, task: asyncio.Task[object], user_id: int, reply: Reply) -> None:
        reply.release()
        self.in_flight.discard(task)
        self._by_user[user_id] -= 1
        if not self._by_user[user_id]:
            del self._by_user[user_id]
