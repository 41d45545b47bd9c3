"""Starts and stops the upkeep."""

import logging
from contextlib import AsyncExitStack

from discord.ext import tasks

from cogs.core.bot import Pitboss
from cogs.core.cog import PitbossCog
from cogs.upkeep.pruning import prune_history
from db.errors import StorageError

log = logging.getLogger(__name__)


class Upkeep(PitbossCog):
    async def cog_load(self) -> None:
        self._running = AsyncExitStack()
        self._running.callback(self.prune.cancel)
        if (port := self.bot.settings.health_port) is not None:
            from cogs.upkeep.endpoint import Endpoint

            endpoint = Endpoint(self.bot)
            await endpoint.start(self.bot.settings.health_host, port)
            self._running.push_async_callback(endpoint.stop)

    async def cog_unload(self) -> None:
        await self._running.aclose()

    def warm_up(self) -> None:
        self.prune.start()

    @tasks.loop(hours=12)
    async def prune(self) -> None:
        try:
            await prune_history(
                self.database, self.bot.own_shards, self.tables.now(), self.bot.settings.history_days
            )
        except StorageError as error:
            log.warning("old history was not pruned: %s", error)


async def setup(bot: Pitboss) -> None:
    await bot.add_cog(Upkeep(bot))
