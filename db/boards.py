"""Reading the leaderboards. Every query walks one index, and none touches the ledger."""

from sqlite3 import Connection
from typing import NamedTuple


class Scope(NamedTuple):
    """One board. With no `period`, it is the bankrolls as they stand."""

    guild_id: int
    board: str
    game: str
    period: str | None
    at: float


class Standing(NamedTuple):
    rank: int | None
    """Equal scores share a rank. None is short of the minimum sample, or off the boards."""
    user_id: int
    name: str
    total: float
    samples: int
    is_unlisted: bool = False


_UNLISTED = """SELECT user_id FROM accounts INDEXED BY accounts_unlisted
    WHERE guild_id = :guild_id AND (hidden OR benched_until IS NOT NULL)
        AND (hidden OR benched_until > :at)"""
_BANKROLLS = """(SELECT user_id, balance_cents AS total, 1 AS samples, balance_cents AS score
    FROM accounts WHERE guild_id = :guild_id)"""
_TOTALS = """(SELECT user_id, total, samples, score FROM totals
    WHERE guild_id = :guild_id AND period = :period AND game = :game AND board = :board)"""


def page(sql: Connection, scope: Scope, start: int, size: int) -> list[Standing]:
    rows = sql.execute(
        f"""SELECT user_id, score FROM {_entries(scope)}
            WHERE score IS NOT NULL AND user_id NOT IN ({_UNLISTED})
            ORDER BY score DESC, user_id DESC LIMIT :size OFFSET :start""",
        scope._asdict() | {"start": start, "size": size},
    ).fetchall()
    ranks = {rows[0]["score"]: _rank(sql, scope, rows[0]["score"])} if rows else {}
    return [
        Standing(ranks.setdefault(score, place), user_id, *_entry(sql, scope, user_id)[:3])
        for place, (user_id, score) in enumerate(rows, start + 1)
    ]


def standing(sql: Connection, scope: Scope, user_id: int) -> Standing | None:
    if not (entry := _entry(sql, scope, user_id)):
        return None
    name, total, samples, score, is_unlisted = entry
    rank = None if score is None or is_unlisted else _rank(sql, scope, score)
    return Standing(rank, user_id, name, total, samples, bool(is_unlisted))


def _entries(scope: Scope) -> str:
    return _BANKROLLS if scope.period is None else _TOTALS


def _entry(sql: Connection, scope: Scope, user_id: int) -> tuple[str, float, int, float | None, bool]:
    entry: tuple[str, float, int, float | None, bool] = sql.execute(
        f"""SELECT name, total, samples, score, hidden OR benched_until > :at
            FROM {_entries(scope)} CROSS JOIN accounts USING (user_id)
            WHERE guild_id = :guild_id AND user_id = :user_id""",
        scope._asdict() | {"user_id": user_id},
    ).fetchone()
    return entry


def _rank(sql: Connection, scope: Scope, score: float) -> int:
    # Counting everyone and taking off the few unlisted is much quicker than testing each row.
    (ahead,) = sql.execute(
        f"""SELECT (SELECT count(*) FROM {_entries(scope)} WHERE score > :score)
                 - (SELECT count(*) FROM ({_UNLISTED}) CROSS JOIN {_entries(scope)} USING (user_id)
                    WHERE +score > :score)""",
        scope._asdict() | {"score": score},
    ).fetchone()
    return int(ahead) + 1
