"""Every game that Pitboss deals."""

from typing import Any

from bot.games.blackjack import BLACKJACK
from bot.games.craps import CRAPS
from bot.games.cribbage import CRIBBAGE
from bot.games.table import Game

GAMES: tuple[Game[Any, Any], ...] = (CRAPS, BLACKJACK, CRIBBAGE)
