"""A game as the table saw it part of the way through a deal, for paced reveals as well as for the present."""

from dataclasses import dataclass
from functools import cached_property

from bot.games.cards import Card
from bot.games.cribbage.scoring import count_of
from bot.games.cribbage.state import Beat, Cards, Match, Outcome, Pegs
from bot.games.cribbage.turns import Ask, asks

_MOST_FRAMES, _MOST_SECONDS = 3, 4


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

    @property
    def starter(self) -> Card | None:
        return next((beat.cards[0] for beat in self.log if beat.kind == "starter"), None)

    @cached_property
    def plays(self) -> list[Beat]:
        return [beat for beat in self.log if beat.kind == "play"]

    @cached_property
    def shows(self) -> list[Beat]:
        return [beat for beat in self.log if beat.kind in ("hand", "crib")]

    @property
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


def leading_up_to(match: Match, since: int) -> list[Moment]:
    """The moments worth a pause among the beats from `since` on: each card laid, and each hand shown."""
    if not (seconds := match.settings.pause_seconds):
        return []
    log, most = match.current.log, min(_MOST_FRAMES, int(_MOST_SECONDS / seconds))
    starts = [index for index in range(since, len(log)) if log[index].kind in ("play", "hand", "crib")]
    if starts and since < starts[0]:
        starts.insert(0, since)
    # A long run of forced plays is taken in one step, since the text lists them all.
    return [Moment(match, beats) for beats in starts[1:][-most:]]
