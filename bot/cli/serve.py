"""Connects the bot to Discord, and stops it cleanly."""

import asyncio
import gc
import logging
import signal

import aiohttp
import discord

from bot.app import create_bot
from bot.cli.output import Failure
from bot.games.refusal import Refusal
from bot.settings import Settings
from cogs.core.bot import PERMISSIONS

log = logging.getLogger(__name__)


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM and Ctrl+C set."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings, token: str) -> None:
    stop = asyncio.create_task(stop_signal().wait())
    async with create_bot(settings) as bot:

        async def start() -> None:
            await bot.login(token)
            invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
            log.info("invite the bot with %s", invite)
            _shorten_collections()
            bot.warm_up()
            await bot.connect()

        running = asyncio.create_task(start())
        await asyncio.wait((running, stop), return_when=asyncio.FIRST_COMPLETED)
        stop.cancel()
        if running.done():
            _explain_exit(running)
        log.info("shutting down")
        await bot.close()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)


def _shorten_collections() -> None:
    # Full collections stop every click, and need not look at what was made at start-up.
    gc.collect()
    gc.freeze()


def _explain_exit(running: asyncio.Task[None]) -> None:
    try:
        running.result()
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Failure(f"the connection to Discord failed: {error}") from None
