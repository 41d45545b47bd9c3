"""What outlives a deleted account: for each limit that still binds the member, a keyed hash and an expiry."""

import hmac
import secrets
from collections.abc import Iterable, Mapping

from db import guilds
from db.sql import Connection

_KEY_NOTE = "tombstone key"
# Left beside the others, so that one hash tells whether a member has any.
_ANY = "any"


def leave(sql: Connection, guild_id: int, user_id: int, expiries: Mapping[str, float], at: float) -> None:
    key = _key(sql) or _make_key(sql)
    sql.executemany(
        """INSERT INTO tombstones VALUES (?, ?, ?) ON CONFLICT (guild_id, digest)
           DO UPDATE SET expires_at = max(tombstones.expires_at, excluded.expires_at)""",
        [
            (guild_id, _digest(key, guild_id, user_id, limit), expires_at)
            for limit, expires_at in {**expiries, _ANY: max(expiries.values())}.items()
            if expires_at > at
        ],
    )


def expiry(sql: Connection, guild_id: int, user_id: int, limit: str, at: float) -> float | None:
    """When this limit stops binding the member, if it still does."""
    return expiry_of_each(sql, guild_id, user_id, [limit], at)[0]


def expiry_of_each(
    sql: Connection, guild_id: int, user_id: int, limits: Iterable[str], at: float
) -> list[float | None]:
    query = "SELECT expires_at FROM tombstones WHERE guild_id = ? AND digest = ? AND expires_at > ?"
    key = _key(sql)
    asked = [sql.execute(query, (guild_id, _digest(key, guild_id, user_id, each), at)) for each in limits]
    return [float(row[0]) if (row := each.fetchone()) else None for each in asked]


def among(sql: Connection, guild_id: int, user_ids: Iterable[int]) -> list[int]:
    """Those of the users who have deleted an account here."""
    digests = {row[0] for row in sql.execute("SELECT digest FROM tombstones WHERE guild_id = ?", (guild_id,))}
    if not digests:
        return []
    key = _key(sql)
    return [user_id for user_id in user_ids if _digest(key, guild_id, user_id, _ANY) in digests]


def pseudonym(
    sql: Connection, guild_id: int, user_id: int, purpose: str, *, may_make_key: bool = False
) -> bytes:
    """A keyed hash that stands for the member in one place."""
    key = _key(sql) or (_make_key(sql) if may_make_key else b"")
    return _digest(key, guild_id, user_id, purpose)


def expire(sql: Connection, at: float) -> None:
    sql.execute("DELETE FROM tombstones WHERE expires_at <= ?", (at,))


def _key(sql: Connection) -> bytes:
    return bytes.fromhex(guilds.note(sql, _KEY_NOTE) or "")


def _make_key(sql: Connection) -> bytes:
    guilds.keep_note(sql, _KEY_NOTE, secrets.token_hex(32))
    return _key(sql)


def _digest(key: bytes, guild_id: int, user_id: int, limit: str) -> bytes:
    return hmac.digest(key, f"{guild_id}:{user_id}:{limit}".encode(), "sha256")
