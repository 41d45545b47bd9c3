"""One bankroll for each member of each server."""

from sqlite3 import Connection

from db import ledger


def ensure(sql: Connection, guild_id: int, user_id: int, name: str, starting_cents: int, at: float) -> None:
    """Open the member's account if they have none, and keep their name up to date."""
    member = (guild_id, user_id)
    if sql.execute(
        "UPDATE accounts SET name = ? WHERE guild_id = ? AND user_id = ?", (name, *member)
    ).rowcount:
        return
    sql.execute("INSERT OR IGNORE INTO guilds (guild_id) VALUES (?)", (guild_id,))
    sql.execute(
        "INSERT INTO accounts (guild_id, user_id, balance_cents, name, opened_at) VALUES (?, ?, 0, ?, ?)",
        (*member, name, at),
    )
    ledger.post(sql, guild_id, user_id, [ledger.Row("start", starting_cents)], at)
