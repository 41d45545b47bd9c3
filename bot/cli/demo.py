"""The same bot in simcord's Discord-like page, on loopback."""

import asyncio
import time
import webbrowser
from collections.abc import Awaitable, Callable
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.cli.serve import stop_signal
from bot.settings import Settings

_TICK_SECONDS = 0.5
# The page waits for all the work that a click starts, and Numba's first compile is part of that.
_SETTLE_SECONDS = 300.0
# The page reloads each picture as it redraws. The jump in height scrolls it, which shuts an opening menu.
_STYLE = b"img.embed-image:not([src]) { min-height: 280px }"


async def play_demo(settings: Settings, port: int | None, players: int, open_browser: bool) -> None:
    stop = stop_signal()
    bot = create_bot(settings)
    placeholder = discord.Client(intents=discord.Intents(guilds=True))
    async with simcord.run(placeholder, settle_timeout=_SETTLE_SECONDS, check_errors=False) as env:
        # Ids come from the clock. Members made at its fixed start keep their bankrolls from run to run,
        # and interactions made at the real time never repeat an id.
        channel, members = _build_server(env, players)
        env.backend.advance_clock(max(0.0, time.time() - env.now().timestamp()))
        try:
            await env.restart_bot(bot)
            bot.warm_up()
            preview = env.preview(channel, viewers=members, layout="channel", port=port)
            _add_style(preview)
            async with preview:
                print(f"Pitboss demo: {preview.url}", flush=True)
                print("Type /craps bet pass 10. Switch players under “Viewing as”. Ctrl+C stops.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await _keep_time(env, preview, stop)
        finally:
            await bot.close()


def _build_server(env: simcord.Env, players: int) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Pitboss"
    guild = env.create_guild("Pitboss demo")
    channel = guild.create_text_channel("casino")
    manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    members = [
        guild.add_member(
            env.create_user(f"player{number}", global_name=f"Player {number}"),
            roles=[manager] if number == 1 else [],
        )
        for number in range(1, players + 1)
    ]
    return channel, members


def _add_style(preview: Any) -> None:
    serve = preview._server._static

    async def styled(request: Any) -> Any:
        response = await serve(request)
        if request.path == "/preview.css":
            response.body += _STYLE
        return response

    preview._server._static = styled


async def _keep_time(env: simcord.Env, preview: Any, stop: asyncio.Event) -> None:
    """simcord's clock stands still, so move it on, and show what the bot does meanwhile."""
    # simcord drops a click that overlaps a move of the clock, and has no public way to queue it.
    turn = asyncio.Lock()
    preview._action = _in_turn(preview._action, turn)
    ended = asyncio.create_task(preview.wait_closed())
    last_tick = time.time()
    while not stop.is_set() and not ended.done():
        await asyncio.sleep(_TICK_SECONDS)
        async with turn:
            requests = len(env.backend.http_requests)
            # After the computer has slept, carry on rather than replay hours of ticks.
            elapsed, last_tick = min(max(time.time() - last_tick, 0.0), 5.0), time.time()
            await env.advance_time(elapsed)
            preview.capture_time = env.now()
            # A refresh makes the page's next click stale, so do it only when there is news.
            if len(env.backend.http_requests) != requests and not ended.done():
                await preview.refresh()
    ended.cancel()


def _in_turn(action: Callable[..., Awaitable[Any]], turn: asyncio.Lock) -> Callable[..., Awaitable[Any]]:
    async def queued(*arguments: Any) -> Any:
        async with turn:
            return await action(*arguments)

    return queued
