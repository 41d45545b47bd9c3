from cogs.core.cog import PitbossCog


class CribbageCoach(PitbossCog):
    pass
