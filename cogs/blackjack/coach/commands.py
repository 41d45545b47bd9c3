from cogs.core.cog import PitbossCog


class BlackjackCoach(PitbossCog):
    pass
