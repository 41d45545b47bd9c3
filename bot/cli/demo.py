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
# For each of the page's scripts: a line of it, and what to put before that line.
_PAGE_FIXES = {
    # A redraw reloads each picture. If it loses its size meanwhile, the page scrolls and shuts an open menu.
    "/media.js": (
        b'image.loading = "eager";',
        b"""
const sizes = (globalThis.sizes ??= {});
image.style.cssText = sizes[image.alt] ?? '';
image.onload = ({ target: { alt, naturalWidth: width, naturalHeight: height } }) => {
  sizes[alt] = `width: ${width}px; aspect-ratio: auto ${width} / ${height}`;
};
""",
    ),
    # A menu's ticks are kept by its place in the message, and would carry over to the next menu there.
    "/selects.js": (
        b"if (draftValue(key) === undefined) {",
        b"""
const menu = JSON.stringify([component.custom_id, component.options]), menus = (globalThis.menus ??= {});
if (component.options && menus[key] !== menu) options.onReconcileDraft?.(key, optionDefaults(entries));
menus[key] = menu;
""",
    ),
}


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
            _mend_page(preview)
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


def _mend_page(preview: Any) -> None:
    serve = preview._server._static

    async def mended(request: Any) -> Any:
        response = await serve(request)
        if request.path in _PAGE_FIXES:
            line, fix = _PAGE_FIXES[request.path]
            response.body = response.body.replace(line, fix + line)
        return response

    preview._server._static = mended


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
