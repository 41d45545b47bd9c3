"""The craps table's commands and buttons."""

from cogs.core.cog import PitbossCog


class CrapsTable(PitbossCog):
    pass
