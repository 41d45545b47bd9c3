"""One step of play, stored in one transaction."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection, IntegrityError
from typing import Any, NamedTuple

from db import events, guilds, jobs, ledger, ratings, seeds, tables, totals
from db.errors import ClaimTaken, Conflict
from db.events import EventRow
from db.seeds import DrawRow, Seed


class NewJob(NamedTuple):
    kind: str
    data: Mapping[str, Any]
    is_prompt: bool


@dataclass(frozen=True, slots=True)
class Commit:
    table: tables.TableRow
    """The table after the step. An id of 0 opens a new one."""
    at: float
    is_exclusive: bool
    house: str
    once: Sequence[str]
    finished_job: int | None
    newcomers: Mapping[int, int]
    """New seats, and their users."""
    visitors: Sequence[int]
    """Users to report on even if they are not present."""
    present: Collection[int]
    claims: Mapping[int, str]
    rows: Mapping[int, Sequence[ledger.Row]]
    figures: Sequence[tuple[int, totals.Figure]]
    rated: Sequence[tuple[int, int]]
    events: Sequence[EventRow]
    jobs: Sequence[NewJob]
    seeds: Sequence[Seed]
    live_commitment: str | None
    draws: Sequence[DrawRow]


class Committed(NamedTuple):
    table_id: int
    players: dict[int, tables.Player]
    jobs: list[jobs.StoredJob]


def commit(sql: Connection, step: Commit) -> Committed:
    guild_id, _, game = step.table.place
    for key in step.once:
        ledger.apply_once(sql, guild_id, key, step.at)
    if step.finished_job is not None:
        jobs.remove(sql, step.finished_job)
    seeds.store(sql, step.table.place, step.seeds, step.at)
    table_id = _store_table(sql, step)
    seeds.store_draws(sql, guild_id, table_id, step.draws)
    events.store(sql, guild_id, table_id, step.events, step.at)
    _seat_players(sql, table_id, step)
    season = guilds.season(sql, guild_id)
    _pay_and_rank(sql, table_id, step, season)
    stored_jobs = [
        jobs.add(
            sql,
            jobs.StoredJob(0, guild_id, table_id, game, job.kind, job.is_prompt, step.at, season, job.data),
        )
        for job in step.jobs
    ]
    # Read before the leavers go, so that their last result can still be named.
    players = tables.players(sql, table_id, step.visitors, step.at)
    sql.execute(
        """UPDATE seats SET is_present = 0
           WHERE table_id = ? AND is_present AND seat NOT IN (SELECT value FROM json_each(?))""",
        (table_id, json.dumps(list(step.present))),
    )
    return Committed(table_id, players, stored_jobs)


def _store_table(sql: Connection, step: Commit) -> int:
    table = step.table
    table_id = table.id or _open_table(sql, step)
    changed = sql.execute(
        """UPDATE game_tables SET revision = ?, is_open = ?, seats_taken = ?, interaction_id = ?,
               changed_at = ?, due_at = ?, deadlines = ?, state_version = ?, state = ?,
               seed_id = (SELECT id FROM seeds WHERE commitment = ?)
           WHERE id = ? AND revision = ?""",
        (
            *(table.revision, table.is_open, table.seats_taken, table.interaction_id, step.at),
            *(
                tables.first_due(table.deadlines),
                json.dumps(table.deadlines),
                table.state_version,
                table.state,
            ),
            *(step.live_commitment, table_id, table.revision - 1),
        ),
    )
    if not changed.rowcount:
        raise Conflict
    return table_id


def _open_table(sql: Connection, step: Commit) -> int:
    try:
        row = sql.execute(
            """INSERT INTO game_tables
                   (guild_id, channel_id, game, is_exclusive, house, opened_at, changed_at)
               VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
            (*step.table.place, step.is_exclusive, step.house, step.at, step.at),
        ).fetchone()
    except IntegrityError as error:
        raise Conflict from error
    return int(row[0])


def _seat_players(sql: Connection, table_id: int, step: Commit) -> None:
    for newcomer in step.newcomers.items():
        seated = sql.execute(
            """INSERT INTO seats (table_id, seat, guild_id, user_id)
               SELECT ?, ?, guild_id, user_id FROM accounts WHERE user_id = ? AND guild_id = ?""",
            (table_id, *newcomer, step.table.place.guild_id),
        )
        if not seated.rowcount:
            raise Conflict
    sql.executemany(
        "UPDATE seats SET is_present = 1 WHERE table_id = ? AND seat = ? AND NOT is_present",
        [(table_id, seat) for seat in step.present],
    )
    sql.execute("UPDATE seats SET claim = NULL WHERE table_id = ? AND claim IS NOT NULL", (table_id,))
    for seat, claim in step.claims.items():
        try:
            sql.execute("UPDATE seats SET claim = ? WHERE table_id = ? AND seat = ?", (claim, table_id, seat))
        except IntegrityError as error:
            raise ClaimTaken(claim) from error


def _pay_and_rank(sql: Connection, table_id: int, step: Commit, season: int) -> None:
    guild_id, _, game = step.table.place
    users = tables.users_by_seat(sql, table_id)
    for seat, rows in step.rows.items():
        if seat not in users:
            raise Conflict
        user_id = users[seat]
        ledger.post(
            sql, guild_id, user_id, [row._replace(game=game, table_id=table_id) for row in rows], step.at
        )
        sql.execute(
            "UPDATE seats SET staked_cents = staked_cents + ? WHERE table_id = ? AND seat = ?",
            (sum(row.held_cents for row in rows), table_id, seat),
        )
        if moved := sum(row.net_cents for row in rows if row.kind == "transfer"):
            ledger.count_transfer(sql, guild_id, user_id, moved, step.at)
        totals.add(sql, guild_id, user_id, game, totals.figures_of(rows), step.at, season)
    for seat, figure in step.figures:
        if seat in users:
            totals.add(sql, guild_id, users[seat], game, [figure], step.at, season)
    for winner, loser in step.rated:
        if winner in users and loser in users:
            ratings.record(sql, guild_id, game, users[winner], users[loser], step.at, season)
