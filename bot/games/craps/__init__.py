"""The rules of craps: a core for one player's chips, and the shared table built on it."""

from bot.games.craps.game import CRAPS

__all__ = ["CRAPS"]
