"""All that Pitboss needs of discord.py beyond its documentation, each with its reason."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

import aiohttp
import discord
import yarl
from discord.ext import commands
from discord.http import Route
from discord.webhook.async_ import async_context

_BOUNDARY = secrets.token_hex(16)


def use_api(base_url: str) -> None:
    """discord.py has no setting for the API's address, only one attribute for the whole process."""
    Route.BASE = base_url


async def gateway_limits(client: discord.Client) -> tuple[int, Mapping[str, Any]]:
    """The advised number of shards, and the logins left. discord.py's public call leaves out the first."""
    shards, _, limit = await client.http.get_bot_gateway()
    return shards, limit


def let_go(interaction: discord.Interaction) -> None:
    """An interaction and its response hold each other, and so some forty objects, until a collection."""
    if interaction.response.is_done():
        interaction.response._parent = None  # type: ignore[assignment]


async def update_clicked(
    interaction: discord.Interaction, payload: dict[str, Any], files: Sequence[discord.File]
) -> bool:
    """`response.edit_message`, for a ready payload.

    Nearly every click ends here. The public method takes only objects, which it turns back into a payload,
    and has Discord return the whole message, which it parses. That is a tenth of a click's CPU.
    """
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    kind = discord.InteractionResponseType.message_update
    await _request(interaction.followup, route, {"type": kind.value, "data": _whole(payload, files)}, files)
    interaction.response._response_type = kind
    return True


async def edit_by_token(
    webhook: discord.Webhook, message_id: int, payload: dict[str, Any], files: Sequence[discord.File]
) -> None:
    """`Webhook.edit_message`, for a ready payload, and for the same reason."""
    route = Route(
        "PATCH",
        "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}?with_components=1",
        webhook_id=webhook.id,
        webhook_token=webhook.token,
        message_id=message_id,
    )
    await _request(webhook, route, _whole(payload, files), files)


def _whole(payload: dict[str, Any], files: Sequence[discord.File]) -> dict[str, Any]:
    attachments = [file.to_dict(index) for index, file in enumerate(files)]
    return payload | {"attachments": attachments, "allowed_mentions": {"parse": []}}


async def _request(
    webhook: discord.Webhook, route: Route, payload: dict[str, Any], files: Sequence[discord.File]
) -> None:
    """Retries, rate limits and errors stay discord.py's."""
    session: Any = _Uploading(webhook.session, files) if files else webhook.session
    await async_context.get().request(
        route, session, payload=payload, files=files, proxy=webhook.proxy, proxy_auth=webhook.proxy_auth
    )


class _Uploading(NamedTuple):
    """A session that sends files beside the JSON in one write, where aiohttp's forms take seven."""

    session: aiohttp.ClientSession
    files: Sequence[discord.File]

    def request(self, method: str, url: str, *, data: str, **options: Any) -> Any:
        parts = [('name="payload_json"', "application/json", data.encode())]
        for index, file in enumerate(self.files):
            names = f'name="files[{index}]"; filename="{quote(file.filename)}"'
            parts.append((names, "application/octet-stream", file.fp.read()))
        pieces = []
        for names, kind, content in parts:
            head = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\nContent-Type: {kind}\r\n\r\n"
            pieces += [head.encode(), content, b"\r\n"]
        options["headers"] = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
        return self.session.request(
            method,
            yarl.URL(url, encoded=True),
            data=b"".join([*pieces, f"--{_BOUNDARY}--\r\n".encode()]),
            **options,
        )


class ShardedBot(commands.AutoShardedBot):
    _gateway: yarl.URL | None = None

    async def use_gateway(self, url: str | None) -> None:
        """Nor has it one for the gateway. Without `url`, take the one that the API names."""
        self._gateway = yarl.URL(url or (await self.http.get_bot_gateway())[1])
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = self._gateway

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    def ask_for_shard_count(self) -> None:
        """A simulator needs a count from the start, so only a real connection can leave it to Discord."""
        self.shard_count = None  # type: ignore[assignment]

    async def close(self) -> None:
        if not isinstance(self.loop, asyncio.AbstractEventLoop):
            # A sharded client cannot close unless it has been prepared, as logging in or entering it does.
            await self.__aenter__()
        await super().close()
