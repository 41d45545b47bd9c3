"""One pass of pruning, in transactions short enough that play goes on between them."""

from db import prune
from db.database import Database
from db.guilds import Shards
from db.ledger import SECONDS_A_DAY


async def prune_history(database: Database, shards: Shards, now: float, days: int) -> None:
    """Forget what is older than `days`; 0 keeps it all."""
    while await database.write(prune.prune_applied, now):
        pass
    if not days:
        return
    before = now - days * SECONDS_A_DAY
    member: prune.Member | None = prune.FIRST_MEMBER
    while member is not None:
        member = await database.write(prune.prune_members, shards, member, before)
    for step in (prune.prune_tables, prune.prune_seeds):
        while await database.write(step, shards, before):
            pass
