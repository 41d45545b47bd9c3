"""Seeds, and the inputs and result of every draw made from them."""

from collections.abc import Iterable
from sqlite3 import Connection, IntegrityError
from typing import NamedTuple

from db.errors import Conflict


class Seed(NamedTuple):
    commitment: str
    secret: bytes
    status: str = "next"
    draws: int = 0


class DrawRow(NamedTuple):
    commitment: str
    counter: int
    purpose: str
    interaction_id: int
    input: str
    result: str


class Place(NamedTuple):
    """Each game in each channel has its own series of seeds."""

    guild_id: int
    channel_id: int
    game: str


_SELECT = "SELECT commitment, secret, status, draws FROM seeds"


def by_id(sql: Connection, seed_id: int | None) -> Seed | None:
    row = sql.execute(f"{_SELECT} WHERE id = ?", (seed_id,)).fetchone()
    return Seed(*row) if row else None


def upcoming(sql: Connection, place: Place) -> Seed | None:
    row = sql.execute(
        f"{_SELECT} WHERE channel_id = ? AND game = ? AND status = 'next'", (place.channel_id, place.game)
    ).fetchone()
    return Seed(*row) if row else None


def store(sql: Connection, place: Place, seeds: Iterable[Seed], at: float) -> None:
    try:
        sql.executemany(
            """INSERT INTO seeds
                   (guild_id, channel_id, game, commitment, secret, status, draws, created_at, changed_at)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (commitment) DO UPDATE
               SET status = excluded.status, draws = excluded.draws, changed_at = excluded.changed_at""",
            [(*place, *seed, at, at) for seed in seeds],
        )
    except IntegrityError as error:
        raise Conflict from error


def store_draws(sql: Connection, guild_id: int, table_id: int, draws: Iterable[DrawRow]) -> None:
    sql.executemany(
        """INSERT INTO draws (guild_id, table_id, seed_id, counter, purpose, interaction_id, input, result)
           VALUES (?, ?, (SELECT id FROM seeds WHERE commitment = ?), ?, ?, ?, ?, ?)""",
        [(guild_id, table_id, *draw) for draw in draws],
    )
