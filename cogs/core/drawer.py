"""Each message has one drawer. Bursts of changes merge, and the latest revision wins."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic

import discord

from bot.games.table import State
from bot.tables.table import Table
from cogs.core import codes
from cogs.core.bot import Pitboss
from cogs.core.message import Look, Message, prepare
from cogs.core.reply import Reply
from cogs.core.screen import Frame, Screen

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60


@dataclass(frozen=True, slots=True)
class _Token:
    """Whole interactions, one for each table, would make the garbage collector's pauses long."""

    secret: str = field(repr=False)
    look: Look
    expires_at: float

    def interaction(self, bot: Pitboss) -> discord.Interaction:
        """The least that discord.py needs to edit or delete the original message."""
        data: Any = {"id": 0, "type": 3, "version": 1, "attachment_size_limit": 0}
        data |= {"application_id": bot.application_id, "token": self.secret}
        return discord.Interaction(data=data, state=bot._connection)


def _words_of(screen: Screen) -> int:
    embed, picture = screen.embed, screen.picture
    return hash(repr((screen.text, embed and embed.to_dict(), screen.rows, picture and picture.alt)))


class Drawer(ABC, Generic[State]):
    def __init__(
        self,
        bot: Pitboss,
        screen: Callable[[Table[State]], Screen],
        frames: Callable[[State, Table[State]], Sequence[Frame]],
    ) -> None:
        self._bot = bot
        self._screen, self._frames = screen, frames
        self._token: _Token | None = None
        self._pending: Table[State] | None = None
        self._before: State | None = None
        self._newest = 0
        self._words_showing: int | None = None
        self._holds = 0
        self._idle = asyncio.Event()
        self._idle.set()

    @property
    def is_drawing(self) -> bool:
        return not self._idle.is_set()

    def is_past(self, table: Table[State]) -> bool:
        return table.revision < self._newest

    async def finish_drawing(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._idle.wait()

    def offer(self, table: Table[State], before: State | None = None, *, again: bool = False) -> None:
        """Draw this revision soon, unless it or a later one is showing or on its way."""
        if self.is_past(table) or (table.revision == self._newest and not again):
            return
        if self._pending is None:
            self._before = before
        if again:
            self._words_showing = None
        self._pending, self._newest = table, table.revision
        self._start()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the drawing for an interaction that is about to call `answer`."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._start()

    async def answer(self, reply: Reply) -> None:
        """Draw what is pending as the answer to an interaction. One that would have to wait is deferred."""
        if self.is_drawing or self._pending is None:
            await reply.defer()
            self._keep_token(reply)
        else:
            self._idle.clear()
            await self._draw_pending(reply)

    @abstractmethod
    async def _deliver(self, table: Table[State], message: Message, reply: Reply | None) -> bool:
        """Get the message to Discord by the best route that works, and say whether one did."""

    @abstractmethod
    def _is_mine(self, reply: Reply) -> bool:
        """Whether the interaction's token edits this drawer's message and no other."""

    @abstractmethod
    async def _look_without_token(self, table: Table[State]) -> Look: ...

    def _start(self) -> None:
        if self._pending is not None and not self.is_drawing and not self._holds:
            self._idle.clear()
            self._bot.spawn(self._draw_pending(None))

    async def _draw_pending(self, reply: Reply | None) -> None:
        try:
            table, before = self._pending, self._before
            self._pending = self._before = None
            if table is None:
                return
            for frame in self._frames(before, table) if before is not None else ():
                if self._bot.gate.is_pressed or not await self._show(table, frame.screen, reply):
                    break
                reply = None
                await asyncio.sleep(frame.seconds)
                if self._pending is not None:
                    return
            if not await self._show(table, self._screen(table), reply) and self._pending is None:
                # Let the same revision be offered again, by the next click on what is showing.
                self._newest = table.revision - 1
        finally:
            self._idle.set()
            self._start()

    async def _show(self, table: Table[State], screen: Screen, reply: Reply | None) -> bool:
        words = _words_of(screen)
        if reply is None and words == self._words_showing:
            # An edit would close a menu that a player has open, for nothing.
            return True
        self._words_showing = None
        source = reply or self._live_token()
        look = source.look if source else await self._look_without_token(table)
        delivered = await self._deliver(
            table, await prepare(screen, look, is_answer=reply is not None), reply
        )
        self._words_showing = words if delivered else None
        return delivered

    def _keep_token(self, reply: Reply) -> None:
        if reply.answered and self._is_mine(reply):
            self._token = _Token(reply.interaction.token, reply.look, self._bot.tables.now() + TOKEN_SECONDS)

    def _live_token(self) -> _Token | None:
        return self._token if self._token and self._token.expires_at > self._bot.tables.now() else None

    async def _edit_by_token(self, table: Table[State], message: Message) -> bool:
        if (token := self._live_token()) is None:
            return False
        try:
            await token.interaction(self._bot).edit_original_response(**message.to_edit())
        except codes.DELIVERY_FAILURES as error:
            self._note_failure(table, error)
            if self._token is token and codes.code_of(error) in codes.TOKEN_EXPIRED | codes.MESSAGE_LOST:
                self._token = None
            return False
        return True

    def _note_failure(self, table: Table[State], error: BaseException) -> None:
        level = logging.ERROR if codes.is_our_fault(error) else logging.WARNING
        log.log(level, "table %s revision %s was not drawn: %s", table.id, table.revision, error)


class HandDrawer(Drawer[State]):
    """A player's private message, which only an interaction's token can edit."""

    async def answer_with(self, table: Table[State], reply: Reply) -> None:
        """Answer with this revision or a later one, in a new message unless a private one was clicked."""
        self.offer(table, again=True)
        if reply.on_private_message or (self._pending is not None and not self.is_drawing):
            await self.answer(reply)
        else:
            # A new message need not wait for an edit of the old one.
            table = self._pending or table
            await self._show(table, self._screen(table), reply)

    async def _deliver(self, table: Table[State], message: Message, reply: Reply | None) -> bool:
        if reply is None:
            return await self._edit_by_token(table, message)
        if reply.on_private_message:
            await reply.edit(message)
        else:
            await reply.send(message, private=True)
        self._keep_token(reply)
        return True

    def _is_mine(self, reply: Reply) -> bool:
        # After a deferred click on the table, the token would put the hand where everyone sees it.
        return reply.original_is_private

    async def _look_without_token(self, table: Table[State]) -> Look:
        return Look(may_attach=False)
