"""The only way that money moves: a ledger row, and the balance with it."""

from collections.abc import Sequence
from itertools import accumulate
from sqlite3 import Connection
from typing import NamedTuple

from db import guilds
from db.errors import AlreadyApplied, InsufficientFunds

BANKROLL_CAP_CENTS = 10**14
SECONDS_A_DAY = 86_400


class Row(NamedTuple):
    kind: str
    cents: int
    held_cents: int = 0
    game: str | None = None
    table_id: int | None = None
    stake_id: str | None = None
    bet: str | None = None
    wagered_cents: int = 0
    expected_cents: float = 0.0
    ranked: bool = False
    note: str | None = None

    @property
    def net_cents(self) -> int:
        return self.cents + self.held_cents


_INSERT = (
    f"INSERT INTO ledger (guild_id, user_id, at, season, {', '.join(Row._fields)}) "
    f"VALUES (?, ?, ?, ?{', ?' * len(Row._fields)})"
)


def day_of(at: float) -> int:
    return int(at // SECONDS_A_DAY)


def post(sql: Connection, guild_id: int, user_id: int, rows: Sequence[Row], at: float) -> int:
    """Add rows to an open account and return its balance. What would pass the cap is taken off again."""
    member = (guild_id, user_id)
    balance: int = sql.execute(
        "SELECT balance_cents FROM accounts WHERE guild_id = ? AND user_id = ?", member
    ).fetchone()[0]
    # Row by row, or a stake could be paid for out of its own winnings.
    running = list(accumulate((row.cents for row in rows), initial=balance))
    if min(running) < 0:
        raise InsufficientFunds
    balance = running[-1]
    if balance > BANKROLL_CAP_CENTS:
        rows = [*rows, Row("cap", BANKROLL_CAP_CENTS - balance)]
        balance = BANKROLL_CAP_CENTS
    season = guilds.season(sql, guild_id)
    sql.executemany(_INSERT, [(*member, at, season, *row) for row in rows])
    sql.execute(
        "UPDATE accounts SET balance_cents = ? WHERE guild_id = ? AND user_id = ?", (balance, *member)
    )
    return balance


def count_transfer(sql: Connection, guild_id: int, user_id: int, cents: int, at: float) -> None:
    """Count money received from other members, or sent to them if negative, toward today's cap."""
    sql.execute(
        """UPDATE accounts SET sent_cents = sent_cents * (transfer_day = :day) + max(-:cents, 0),
               received_cents = received_cents * (transfer_day = :day) + max(:cents, 0), transfer_day = :day
           WHERE guild_id = :guild AND user_id = :user""",
        {"day": day_of(at), "cents": cents, "guild": guild_id, "user": user_id},
    )


def apply_once(sql: Connection, guild_id: int, key: str, at: float) -> None:
    """Let the transaction go on only the first time that `key` is seen."""
    if not sql.execute("INSERT OR IGNORE INTO applied VALUES (?, ?, ?)", (key, guild_id, at)).rowcount:
        raise AlreadyApplied
