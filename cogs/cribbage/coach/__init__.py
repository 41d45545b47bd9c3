"""HAL at the table and as a teacher: its moves, hints, `/cribbage analyze`, reviews and grades."""

from cogs.cribbage.coach.cog import CribbageCoach

__all__ = ["CribbageCoach"]
