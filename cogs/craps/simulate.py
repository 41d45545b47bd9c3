from cogs.core.cog import PitbossCog


class CrapsSimulator(PitbossCog):
    pass
