"""Wires everything together. A new game adds its rules to `GAMES` and its cog to `COGS`."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bot.games.chance import Chance
from bot.games.table import Game
from bot.settings import Settings
from cogs.core.bot import Pitboss

GAMES: tuple[Game[Any, Any], ...] = tuple(
    game
    for name in ("craps", "blackjack", "cribbage")
    if (game := getattr(import_module(f"bot.games.{name}"), name.upper(), None))
)
COGS = tuple(
    f"cogs.{name}.cog"
    for name in (
        "craps",
        "blackjack",
        "cribbage",
        "simulations",
        "bank",
        "stats",
        "admin",
        "fairness",
        "help",
        "upkeep",
    )
    if find_spec(f"cogs.{name}") and find_spec(f"cogs.{name}.cog")
)


def create_bot(settings: Settings, chance: Chance | None = None) -> Pitboss:
    """An unstarted bot. `chance`, when given, replaces the seeded generator at every table."""
    return Pitboss(settings, GAMES, COGS, chance)
