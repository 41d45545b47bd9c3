"""Sends the commands to Discord, but only when they have changed: creations are limited to 200 a day."""

import hashlib
import json
import logging
from typing import Any

from discord import app_commands

from db import guilds
from db.database import Database

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[Any], database: Database) -> None:
    commands = sorted(tree.get_commands(), key=lambda command: command.name)
    payload = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    digest = hashlib.sha256(payload.encode()).hexdigest()
    key = f"commands:{tree.client.application_id}"
    if await database.read(guilds.note, key) == digest:
        # Another program with the same token may have replaced them since.
        registered = sorted(command.name for command in await tree.fetch_commands())
        if registered == [command.name for command in commands]:
            return
    await tree.sync()
    await database.write(guilds.set_note, key, digest)
    log.info("synced %d commands", len(commands))
