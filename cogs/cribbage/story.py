"""What has happened in a deal, in as many words as there is room for."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil

from bot.games.cards import labels
from bot.games.cribbage.flow import true_score
from bot.games.cribbage.scoring import count_of
from bot.games.cribbage.state import Beat, Match
from cogs.cribbage.moment import Moment
from cogs.cribbage.names import Names

Line = list[str]
"""Ways to say one thing, from the fullest to the briefest."""

_PHONE_LETTERS = 44
_UNSEEN = re.compile(r"[*\\\u2068\u2069]")
_TIME = re.compile(r"<t:\d+:\w>")
_LATER_FIFTEENS = re.compile(r", fifteen (?!four\b)")
_SHOWS = ("hand", "crib")
_SHORT_BEATS = {
    "head start": "takes the non-dealer's start",
    "heels": "takes two for his heels",
    "pass": "says go",
    "go": "takes the go",
    "last card": "has the last card",
    "muggins": "calls muggins",
    "scan": "calls muggins for scanning",
}


def latest(moment: Moment, names: Names, lines: int, rows: int) -> list[str]:
    """The news, in at most so many lines, which wrap to at most so many rows on a phone."""
    told = _news(moment, names)[-lines:] if lines > 0 else []
    while sum(rows_of(line[0]) for line in told) > rows:
        if wordy := [line for line in told if rows_of(line[0]) > rows_of(line[-1])]:
            # Every line is shortened a little before any loses its count, and the newest loses it last.
            max(wordy, key=len).pop(0)
        elif len(told) > 1:
            told.pop(0)
        else:
            break
    return [line[0] for line in told]


def whole(match: Match, log: Sequence[Beat], names: Names) -> list[str]:
    lines = [_cut(log, names)] if log and log[0].kind == "cut" else []
    for beat in log:
        if beat.kind == "starter":
            lines.append(f"Starter **{beat.cards[0].label}**")
        elif beat.kind != "cut":
            lines.append(f"{names.badged(beat.place)}{_told(match, beat, with_cards=True)[0]}")
    return lines


@lru_cache(maxsize=256)
def rows_of(line: str) -> int:
    return ceil(len(_UNSEEN.sub("", _TIME.sub("12:00 PM", line))) / _PHONE_LETTERS)


def _news(moment: Moment, names: Names) -> list[Line]:
    match, log = moment.match, moment.log
    beats = [beat for beat in log if beat.kind not in ("cut", "starter")]
    if moment.starter is None:
        earlier = [_cut(log, names)] if log and log[0].kind == "cut" else _last_deal(match, names)
        return [*([line] for line in earlier), *_lines(match, beats, names)]
    if not moment.shows:
        return _lines(match, beats, names)
    start = log.index(moment.shows[0])
    corrected = [beat for beat in log[match.current.fresh : start] if _is_misclaimed(match, beat)]
    pegged = [beat for beat in log[:start] if beat.kind != "head start"]
    return [[f"Pegging: {_totals(pegged, names)}"], *_lines(match, [*corrected, *log[start:]], names)]


def _last_deal(match: Match, names: Names) -> list[str]:
    # Its cards are not named: they may be in somebody's hand now.
    return [f"Last deal: {_totals(match.last_log, names)}"] if match.recap and not match.solo else []


def _totals(beats: Sequence[Beat], names: Names) -> str:
    points = Counter[int]()
    for beat in beats:
        points[beat.place] += beat.points or 0
    return ", ".join(f"{names[place]} **+{each}**" for place, each in sorted(points.items()) if each)


def _cut(log: Sequence[Beat], names: Names) -> str:
    """Every round of the cut. Suits play no part in it, and the cards have been shuffled since."""
    rounds: list[list[Beat]] = []
    for beat in (each for each in log if each.kind == "cut"):
        if not rounds or beat.place <= rounds[-1][-1].place:
            rounds.append([])
        rounds[-1].append(beat)
    said = (", ".join(f"{names[b.place]} **{b.cards[0].rank_label}**" for b in cuts) for cuts in rounds)
    return "Cut for deal: " + ". A tie, so again: ".join(said)


def _lines(match: Match, beats: Sequence[Beat], names: Names) -> list[Line]:
    """A line for each card and each hand. A go or a muggins joins the line before."""
    starts, numbered = 0, []
    for before, beat in zip([None, *beats], beats, strict=False):
        joins = beat.kind == "muggins" or (
            beat.kind in ("go", "last card") and before is not None and before.place == beat.place
        )
        starts += not joins
        numbered.append((starts, beat))
    lines = []
    for _, run in groupby(numbered, key=lambda each: each[0]):
        first, *rest = (beat for _, beat in run)
        after = "".join(
            (" and" if beat.place == first.place else f". {names[beat.place]}") + _told(match, beat)[0]
            for beat in rest
        )
        lines.append([f"{names.badged(first.place)}{way}{after}" for way in _told(match, first)])
    return lines


def _told(match: Match, beat: Beat, *, with_cards: bool = False) -> Line:
    """What follows the player's name."""
    pegged = f" **+{beat.points}**" * (bool(beat.points) or beat.kind in _SHOWS)
    if beat.kind == "heels" and not beat.points:
        return [" is within the jack limit, and takes nothing for the jack"]
    if beat.kind in _SHORT_BEATS:
        return [f" {_SHORT_BEATS[beat.kind]}{pegged}"]
    if beat.kind == "play":
        what = f" plays {beat.cards[-1].label} ({count_of(beat.cards)})"
    else:
        what = f", {beat.kind}" + f" {labels(beat.cards[:-1])}" * (with_cards or beat.points is None)
    if beat.points is None:
        return [what]
    score = true_score(match, beat)
    pegged = f" (claimed {beat.claimed}, worth {score.points})" * _is_misclaimed(match, beat) + pegged
    if match.settings.points_box == "no" or not (score.parts or beat.kind in _SHOWS):
        return [what + pegged]
    ways = (f": {score.spoken}", f": {_LATER_FIFTEENS.sub(', ', score.spoken)}", "")
    return [what + way + pegged for way in ways]


def _is_misclaimed(match: Match, beat: Beat) -> bool:
    return beat.claimed is not None and beat.claimed != true_score(match, beat).points
