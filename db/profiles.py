"""A member's own JSON documents, such as a game's settings."""

from collections.abc import Callable
from typing import NamedTuple

from db.sql import Connection


class Edit(NamedTuple):
    key: str
    change: Callable[[str | None], str]


def get(sql: Connection, guild_id: int, user_id: int, key: str) -> str | None:
    row = sql.execute(
        "SELECT data FROM profiles WHERE (guild_id, user_id, key) = (?, ?, ?)", (guild_id, user_id, key)
    ).fetchone()
    return str(row[0]) if row else None


def edit(sql: Connection, guild_id: int, user_id: int, edit: Edit) -> str:
    data = edit.change(get(sql, guild_id, user_id, edit.key))
    put(sql, guild_id, user_id, edit.key, data)
    return data


def put(sql: Connection, guild_id: int, user_id: int, key: str, data: str) -> None:
    sql.execute(
        """INSERT INTO profiles VALUES (?, ?, ?, ?)
           ON CONFLICT (guild_id, user_id, key) DO UPDATE SET data = excluded.data""",
        (guild_id, user_id, key, data),
    )
