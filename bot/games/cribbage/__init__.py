"""The rules of cribbage."""

from bot.games.cribbage.game import CRIBBAGE

__all__ = ["CRIBBAGE"]
