"""Answering an interaction: exactly one first answer, always in time.

Cogs answer only through the functions at the foot of this module, never through `interaction.response`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.games.refusal import Refusal
from cogs.core import codes
from cogs.core.message import Look, Message, modal, prepare
from cogs.core.screen import Form, Screen

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
_MOST_AGE_SECONDS = 1.0


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.look = Look(may_attach=interaction.app_permissions.attach_files)
        self.answered = interaction.response.is_done()
        self.on_answer: Callable[[], None] = lambda: None
        self.saved = False
        """Whether an action has been committed for this interaction."""
        self.original_id = interaction.message.id if interaction.message else None
        """The message that the token edits: the one clicked, unless the first answer posts another."""
        self.original_is_private = interaction.message is None or self.on_private_message
        self._first = asyncio.Lock()
        self._watchdog: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None

    @staticmethod
    def of(interaction: discord.Interaction) -> "Reply":
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = Reply(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def on_private_message(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def on_public_message(self) -> bool:
        return self.interaction.message is not None and not self.on_private_message

    def watch(self) -> None:
        """Defer if no answer has been given in good time."""
        # Under load it has already queued in the socket. The clocks may differ, so trust its age only so far.
        age = (discord.utils.utcnow() - self.interaction.created_at).total_seconds()
        delay = DEFER_AFTER_SECONDS - min(max(age, 0.0), _MOST_AGE_SECONDS)
        self._watchdog = asyncio.get_running_loop().call_later(delay, self._defer_soon)

    def release(self) -> None:
        if self._watchdog is not None:
            self._watchdog.cancel()
        # The interaction and its reply refer to each other, and would wait for the garbage collector.
        self.interaction.extras.pop("reply", None)

    async def defer(self) -> None:
        """Acknowledge a click without changing its message, or show a command as thinking, privately."""
        thinking = self.interaction.message is None
        try:
            await self._answer_first(
                lambda: self.interaction.response.defer(ephemeral=True, thinking=thinking)
            )
        except codes.DELIVERY_FAILURES as error:
            log.warning("interaction %s could not be deferred: %s", self.interaction.id, error)

    async def send(self, message: Message, *, private: bool) -> None:
        if not await self.post_first(message, private=private):
            await self.interaction.followup.send(**message.to_send(), ephemeral=private)

    async def post_first(self, message: Message, *, private: bool = False) -> bool:
        """Post a new message only if that can still be the first answer, and say whether it was."""
        first = await self._answer_first(
            lambda: self.interaction.response.send_message(**message.to_send(), ephemeral=private)
        )
        if first is not None:
            self.original_id, self.original_is_private = first.message_id, private
        return first is not None

    async def edit(self, message: Message) -> None:
        """Change the message that was clicked, or the one that this interaction has posted."""
        interaction = self.interaction
        if interaction.message is None and not self.answered:
            await self.send(message, private=True)
        elif await self._answer_first(lambda: interaction.response.edit_message(**message.to_edit())) is None:
            await interaction.edit_original_response(**message.to_edit())

    async def ask(self, form: Form) -> None:
        if (
            await self._answer_first(lambda: self.interaction.response.send_modal(modal(form, self.look)))
            is None
        ):
            raise Refusal("I was too slow to open the form. Please try again.")

    async def _answer_first(self, answer: Callable[[], Awaitable[Any]]) -> Any:
        """Discord's reply to `answer`, or None if the interaction has been answered already."""
        async with self._first:
            if self.answered:
                return None
            try:
                result = await answer()
            except discord.HTTPException as error:
                if error.code != codes.ALREADY_ANSWERED:
                    raise
                result = None
            self.answered = True
            self.on_answer()
            if self._watchdog is not None:
                self._watchdog.cancel()
            return result

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self.defer())


async def tell(interaction: discord.Interaction, screen: Screen | str) -> None:
    """Answer with a new private message."""
    reply = Reply.of(interaction)
    await reply.send(await prepare(screen, reply.look), private=True)


async def announce(interaction: discord.Interaction, screen: Screen | str) -> None:
    """Answer with a new message that everyone sees, unless it was deferred privately for being late."""
    reply = Reply.of(interaction)
    await reply.send(await prepare(screen, reply.look), private=False)


async def update(interaction: discord.Interaction, screen: Screen | str) -> None:
    """Replace the message that was clicked, or this interaction's own first answer. It may be repeated."""
    reply = Reply.of(interaction)
    await reply.edit(await prepare(screen, reply.look))


async def panel(interaction: discord.Interaction, screen: Screen | str) -> None:
    """Show a private panel: in place if the click came from a private message, otherwise as a new one."""
    await (update if Reply.of(interaction).on_private_message else tell)(interaction, screen)


async def ask(interaction: discord.Interaction, form: Form) -> None:
    await Reply.of(interaction).ask(form)


async def defer(interaction: discord.Interaction) -> None:
    await Reply.of(interaction).defer()
