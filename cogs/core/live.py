"""A table's one public message: where it is, when it moves, and what happens when Discord says no."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import discord

from bot.games.records import Seat
from bot.games.table import State
from bot.tables.table import Table
from cogs.core import codes
from cogs.core.bot import PERMISSIONS, Pitboss
from cogs.core.drawer import Drawer
from cogs.core.message import Look, Message
from cogs.core.reply import Reply
from cogs.core.screen import Frame, Screen
from db import tables
from db.errors import StorageError

log = logging.getLogger(__name__)

BURIED_AFTER_SECONDS = 60


class LiveDrawer(Drawer[State]):
    def __init__(
        self,
        bot: Pitboss,
        table: Table[State],
        screen: Callable[[Table[State]], Screen],
        frames: Callable[[State, Table[State]], Sequence[Frame]],
    ) -> None:
        super().__init__(bot, screen, frames)
        self._channel = bot.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        self._message_id, self._posted_at = table.message_id, table.posted_at
        self._reminder_id: int | None = None
        self._reminded_at_revision = 0
        self._denied = False

    def needs_reposting(self) -> bool:
        """Whether a command should be answered with the table itself."""
        buried = self._bot.tables.now() - self._posted_at >= BURIED_AFTER_SECONDS
        return self._message_id is None or buried or self._denied

    def claim(self, message: discord.Message) -> bool:
        """Whether a clicked public message is the live one. A crash can lose a newer one's id."""
        return self._message_id is None or message.id >= self._message_id

    def missing_permissions(self, granted: discord.Permissions) -> str | None:
        """A sentence that names what the bot lacks, once after each denial."""
        if not self._denied:
            return None
        self._denied = False
        lacking = [name for name, wanted in PERMISSIONS if wanted and not getattr(granted, name)]
        names = ", ".join(
            name.replace("read_messages", "view_channel").replace("_", " ").title() for name in lacking
        )
        return (
            "I couldn't update the table by myself. Ask a manager to give me these permissions here: "
            f"{names or 'View Channel, Send Messages, Embed Links, Attach Files'}. The game is safe."
        )

    async def remind(self, table: Table[State], seats: Sequence[Seat]) -> None:
        """Mention players who are keeping others waiting. The next move deletes the mention."""
        users = [discord.Object(table.players[seat].user_id) for seat in seats if seat in table.players]
        if not users or self._denied:
            return
        text = f"{' '.join(f'<@{user.id}>' for user in users)} the table is waiting for you."
        with suppress(*codes.DELIVERY_FAILURES):
            sent = await self._channel.send(text, allowed_mentions=discord.AllowedMentions(users=users))
            previous, self._reminder_id, self._reminded_at_revision = (
                self._reminder_id,
                sent.id,
                table.revision,
            )
            await self._delete(previous)
            await self._clear_reminder()

    async def _show(self, table: Table[State], screen: Screen, reply: Reply | None) -> bool:
        shown = await super()._show(table, screen, reply)
        await self._clear_reminder()
        return shown

    async def _deliver(self, table: Table[State], message: Message, reply: Reply | None) -> bool:
        delivered = reply is not None and await self._answer_with(table, message, reply)
        delivered = delivered or await self._edit_by_token(table, message)
        return delivered or await self._by_channel(table, message)

    async def _answer_with(self, table: Table[State], message: Message, reply: Reply) -> bool:
        try:
            if reply.interaction.message is not None:
                await reply.edit(message)
            elif not await reply.post_first(message):
                return False
        except codes.DELIVERY_FAILURES as error:
            self._note_failure(table, error)
            await reply.defer()
            return False
        if reply.original_id is not None:
            await self._move_to(table, reply.original_id, inherited=reply.on_public_message)
        self._keep_token(reply)
        return True

    def _is_mine(self, reply: Reply) -> bool:
        return self._message_id is not None and reply.original_id == self._message_id

    async def _by_channel(self, table: Table[State], message: Message) -> bool:
        if self._denied:
            return False
        try:
            if not await self._edit_by_channel(message):
                posted = await self._channel.send(**message.to_send())
                await self._move_to(table, posted.id)
        except codes.DELIVERY_FAILURES as error:
            code = codes.code_of(error)
            self._denied = code in codes.NOT_PERMITTED
            if code not in codes.THREAD_SHUT:
                self._note_failure(table, error)
            if code in codes.PLACE_GONE and table.is_open:
                await self._close(table)
            return False
        return True

    async def _edit_by_channel(self, message: Message) -> bool:
        if self._message_id is None:
            return False
        try:
            await self._channel.get_partial_message(self._message_id).edit(**message.to_edit())
        except discord.HTTPException as error:
            if error.code not in codes.MESSAGE_LOST:
                raise
            return False
        return True

    async def _move_to(self, table: Table[State], message_id: int, *, inherited: bool = False) -> None:
        if message_id == self._message_id:
            return
        old_token, self._token = self._live_token(), None
        previous, self._message_id, self._posted_at = self._message_id, message_id, self._bot.tables.now()
        store = tables.inherit_message if inherited else tables.set_message
        try:
            await self._bot.database.write(store, table.id, message_id, self._posted_at)
        except StorageError as error:
            log.warning("table %s could not note its new message: %s", table.id, error)
        if not await self._delete(previous) and old_token is not None:
            # Commands work in channels that the bot cannot see, and there only a token reaches the old copy.
            with suppress(*codes.DELIVERY_FAILURES):
                await old_token.interaction(self._bot).delete_original_response()

    async def _clear_reminder(self) -> None:
        if self._reminder_id is not None and self._newest > self._reminded_at_revision:
            reminder, self._reminder_id = self._reminder_id, None
            await self._delete(reminder)

    async def _delete(self, message_id: int | None) -> bool:
        """Say whether the message is gone."""
        try:
            if message_id is not None:
                await self._channel.get_partial_message(message_id).delete()
        except codes.DELIVERY_FAILURES as error:
            return isinstance(error, discord.NotFound)
        return True

    async def _close(self, table: Table[State]) -> None:
        if summary := await self._bot.database.read(tables.summary, table.id):
            await self._bot.tables.close_table(summary)

    async def _look_without_token(self, table: Table[State]) -> Look:
        guild = self._bot.get_guild(table.guild_id)
        channel = guild and guild.get_channel_or_thread(table.channel_id)
        may_attach = (
            channel.permissions_for(guild.me).attach_files if guild and channel and guild.me else True
        )
        return Look((await self._bot.tables.servers.get(table.guild_id)).currency, may_attach)
