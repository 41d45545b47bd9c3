"""Small pieces of message text."""

import re
from typing import Any

from bot.games.records import Seat
from bot.tables.table import Table

_MARKUP = re.compile(r"[\\*_~`|>#\[\]<-]")
# A zero-width space ends a mention, a link, an emoji's name and an amount of money.
_TRIGGERS = re.compile(r"[@$:]")
_DOLLAR_SIGN = re.compile(r"\$(?=[0-9])")


def plain(typed: str) -> str:
    """A name or other words of a user's, such that Discord shows them as typed."""
    visible = "".join(char for char in " ".join(typed.split()) if char.isprintable() or char == "\u200d")
    return _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", visible))


def name_of(table: Table[Any], seat: Seat, longest: int = 32) -> str:
    player = table.players.get(seat)
    return plain(shortened(player.name, longest)) if player and player.name else "A former player"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def countdown(at: float) -> str:
    """A time that each client keeps up to date: "in 30 seconds"."""
    return f"<t:{at:.0f}:R>"


def seed_line(table: Table[Any]) -> str:
    """The commitments, for a table's footer. `/fairness` has them in full."""
    hashes = (("Seed", table.live_commitment), ("Next seed", table.next_commitment))
    return " · ".join(f"{label} {digest[:16]}" for label, digest in hashes if digest)


def as_shown(text: str, symbol: str) -> str:
    """Black suits are asked for as text: as emoji they vanish on a dark theme."""
    return in_currency(text, symbol).replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")


def in_currency(text: str, symbol: str) -> str:
    return text if symbol == "$" else _DOLLAR_SIGN.sub(lambda _: symbol, text)
