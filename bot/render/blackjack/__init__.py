"""The blackjack table's picture."""

from bot.render.blackjack.picture import draw
from bot.render.blackjack.scene import Count, Hand, Result, Scene, Seat, Shoe

__all__ = ["Count", "Hand", "Result", "Scene", "Seat", "Shoe", "draw"]
