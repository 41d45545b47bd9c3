"""The blackjack table's commands and buttons."""

from cogs.core.cog import PitbossCog


class BlackjackTable(PitbossCog):
    pass
