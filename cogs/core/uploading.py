"""Requests by an interaction's token, which carry a picture with nearly every click."""

import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

import aiohttp
import discord
import pydantic_core
import yarl

_BOUNDARY = secrets.token_hex(16)
_FORM = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}
_UNTIMED = aiohttp.ClientTimeout()


async def post_once(
    session: aiohttp.ClientSession, url: str, payload: dict[str, Any], files: Sequence[discord.File]
) -> bool:
    """Whether Discord took it. The caller limits the time."""
    body, address = _form(pydantic_core.to_json(payload), files), yarl.URL(url, encoded=True)
    async with _unpaced(session).post(address, data=body, headers=_FORM, timeout=_UNTIMED) as response:
        return response.ok


class Uploading(NamedTuple):
    """A session for discord.py's retries, which adds the files to its JSON."""

    session: aiohttp.ClientSession
    files: Sequence[discord.File]

    def request(self, method: str, url: str, *, data: str, **options: Any) -> Any:
        options |= {"headers": _FORM, "data": _form(data.encode(), self.files)}
        return _unpaced(self.session).request(method, yarl.URL(url, encoded=True), **options)


@lru_cache(maxsize=1)
def _unpaced(session: aiohttp.ClientSession) -> aiohttp.ClientSession:
    """The same connections without the bot's pacing, from which tokens are exempt. It closes with them."""
    return aiohttp.ClientSession(
        connector=session.connector, connector_owner=False, cookie_jar=aiohttp.DummyCookieJar()
    )


def _form(payload: bytes, files: Sequence[discord.File]) -> bytes:
    """For one write, where aiohttp's forms take seven."""
    pieces = [_head("payload_json", None), payload]
    for index, file in enumerate(files):
        file.reset()
        pieces += [b"\r\n", _head(f"files[{index}]", file.filename), file.fp.read()]
    return b"".join([*pieces, f"\r\n--{_BOUNDARY}--\r\n".encode()])


@lru_cache(maxsize=16)
def _head(name: str, filename: str | None) -> bytes:
    names = f'name="{name}"; filename="{quote(filename)}"' if filename else f'name="{name}"'
    kind = "application/octet-stream" if filename else "application/json"
    return (
        f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\nContent-Type: {kind}\r\n\r\n".encode()
    )
