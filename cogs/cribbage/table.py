"""The cribbage table's commands and buttons."""

from cogs.core.cog import PitbossCog


class CribbageTable(PitbossCog):
    pass
