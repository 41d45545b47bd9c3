"""Running totals for the leaderboards, kept in the transaction that earns them."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from db.ledger import Row, day_of

ALL = "all"
SKILL_SAMPLE = 100
LUCK_SAMPLE = 20


class Figure(NamedTuple):
    board: str
    value: float
    samples: int = 1


class _Board(NamedTuple):
    """SQL for a board's new total, and for its score given `{total}` and `{samples}`."""

    total: str = "total + :value"
    score: str = "{total}"


_BOARDS = {
    "biggest_win": _Board(total="max(total, :value)"),
    "longest_roll": _Board(total="max(total, :value)"),
    "luck": _Board(score=f"iif({{samples}} >= {LUCK_SAMPLE}, {{total}}, NULL)"),
    "skill": _Board(score=f"iif({{samples}} >= {SKILL_SAMPLE}, -1.0 * {{total}} / {{samples}}, NULL)"),
}


def periods(at: float, season: int) -> dict[str, str]:
    """The key of each period that holds this moment. Weeks start on Monday, in UTC."""
    day = day_of(at)
    return {"day": f"day:{day}", "week": f"week:{(day + 3) // 7}", "season": f"season:{season}", ALL: ALL}


def figures_of(rows: Sequence[Row]) -> list[Figure]:
    """What a member's ledger rows add to the boards: only ranked, decided bets count."""
    decided = [row for row in rows if row.kind == "settle" and row.ranked]
    if not decided:
        return []
    net = sum(row.net_cents for row in decided)
    figures = [
        Figure("winnings", net, len(decided)),
        Figure("luck", net - sum(row.expected_cents for row in decided), len(decided)),
    ]
    if (best := max(row.net_cents for row in decided)) > 0:
        figures.append(Figure("biggest_win", best))
    return figures


def add(
    sql: Connection, guild_id: int, user_id: int, game: str, figures: Iterable[Figure], at: float, season: int
) -> None:
    scopes = [
        {"guild": guild_id, "user": user_id, "period": period, "game": scope}
        for period in periods(at, season).values()
        for scope in (game, ALL)
    ]
    for figure in figures:
        sql.executemany(_upsert(figure.board), [scope | figure._asdict() for scope in scopes])


def _upsert(name: str) -> str:
    board = _BOARDS.get(name, _Board())
    first_score = board.score.format(total=":value", samples=":samples")
    next_score = board.score.format(total=f"({board.total})", samples="(samples + :samples)")
    return f"""INSERT INTO totals
               VALUES (:guild, :user, :period, :game, :board, :value, :samples, {first_score})
               ON CONFLICT DO UPDATE
               SET total = {board.total}, samples = samples + :samples, score = {next_score}"""
