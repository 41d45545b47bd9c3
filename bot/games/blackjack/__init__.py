"""Blackjack: one shared shoe, seven seats and a dealer."""

from bot.games.blackjack.game import Blackjack

BLACKJACK = Blackjack()

__all__ = ["BLACKJACK"]
