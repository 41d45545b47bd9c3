"""A game as the table saw it part of the way through a deal, for paced reveals as well as for the present."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from bot.games.cards import Card
from bot.games.cribbage.scoring import count_of
from bot.games.cribbage.state import Beat, Cards, Match, Outcome, Pegs
from bot.games.cribbage.turns import Ask, asks

_MOST_SECONDS = 3
"""The longest that one tap keeps a player waiting."""


@dataclass(frozen=True)
class Moment:
    match: Match
    beats: int | None = None
    """How much of the deal's log has been revealed. None is all of it."""

    @property
    def is_now(self) -> bool:
        return self.beats is None

    @cached_property
    def log(self) -> tuple[Beat, ...]:
        return self.match.current.log[: self.beats]

    @cached_property
    def asks(self) -> dict[int, Ask]:
        return asks(self.match) if self.is_now else {}

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome if self.is_now else None

    @cached_property
    def pegs(self) -> tuple[Pegs, ...]:
        variant, pegs = self.match.variant, list(self.match.current.opening)
        for beat in self.log:
            side = variant.side(beat.place)
            pegs[side] = pegs[side].moved(beat.points or 0, variant.target)
        return tuple(pegs)

    @cached_property
    def starter(self) -> Card | None:
        return next((beat.cards[0] for beat in self.log if beat.kind == "starter"), None)

    @cached_property
    def plays(self) -> list[Beat]:
        return [beat for beat in self.log if beat.kind == "play"]

    @cached_property
    def shows(self) -> list[Beat]:
        return [beat for beat in self.log if beat.kind in ("hand", "crib")]

    @cached_property
    def pile(self) -> Cards:
        """The cards of the present count. A finished count stays until someone has to lead."""
        if {"play", "name play"} & set(self.asks.values()):
            return self.match.current.pegging.pile
        return self.plays[-1].cards if self.plays else ()

    @property
    def count(self) -> int:
        return count_of(self.pile)

    def held(self, place: int) -> Cards:
        played = {beat.cards[-1] for beat in self.plays}
        return tuple(card for card in self.match.current.kept(place) if card not in played)


def pauses(match: Match, since: int) -> list[tuple[Moment, float]]:
    """Where to stop among the beats from `since` on, and for how long: after each card and each hand."""
    if not (seconds := match.settings.pause_seconds):
        return []
    log = match.current.log
    stops = [index for index in range(since + 1, len(log)) if log[index].kind in ("play", "hand", "crib")]
    # A long run of forced plays is taken in one step, since the text lists them all.
    stops = stops[-ceil(_MOST_SECONDS / seconds) :]
    return [(Moment(match, beats), min(seconds, _MOST_SECONDS / len(stops))) for beats in stops]
