"""The expert among three or four players. It plays to win, and takes no account of skunks.

The game is taken as a race in counting order, in which each side's scores are independent.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from bot.analysis.cribbage import simple
from bot.analysis.cribbage.advice import Option
from bot.analysis.cribbage.expert import opponent
from bot.analysis.cribbage.expert.ranksets import SHOWS, Array, ranksets, unseen_ranks
from bot.analysis.cribbage.expert.rollouts import play_out
from bot.analysis.cribbage.expert.tables import file_name, load, piles_for
from bot.games.cards import DECK, JACK, Card
from bot.games.cribbage.scoring import show_points
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import Pegging, PlayView, ThrowView, View

Step = tuple[int, Array]
"""A side, and the chances of each number of points that it then scores."""

_ROLLOUTS = 1500
_DEALS_AHEAD = 20


def throws(view: ThrowView) -> list[Option]:
    starters, options = [card for card in DECK if card not in view.hand], []
    for thrown in simple.throws(view):
        keep = simple.kept(view, thrown)
        hand = _chances([show_points(keep, starter) for starter in starters])
        crib = _crib_chances(thrown[0], view.hand, starters)
        steps = [*_peggings(view.variant, view.dealer), *_shows(view.variant, view.dealer, {0: hand}, crib)]
        options.append(Option(thrown, _value(view, steps), _mean(hand), _mean(crib)))
    return options


def plays(view: PlayView) -> list[Option]:
    variant, now = view.variant, view.pegging()
    hand = _chances([show_points((*view.hand, *view.played_by(0)), view.starter)])
    crib = _crib_chances(view.thrown[0], [card for card in view.seen if card != view.starter], [view.starter])
    shows = _shows(variant, view.dealer, {0: hand}, crib)
    needs = variant.target - np.array(view.scores)
    # A fixed seed: the move depends on the view alone, and every card is tried against the same hands.
    random = np.random.default_rng(0)
    hands, whims = _deal_the_rest(view, now, random), random.random((_ROLLOUTS, 4 * variant.players))
    piles, careful = piles_for(variant.runs), opponent.appeal(variant.runs, opponent.STYLES)[1, :, 0]
    options = []
    for card in sorted(now.legal(view.hand), reverse=True):
        pegs = np.zeros((_ROLLOUTS, variant.sides), np.int64)
        play_out(*piles, careful, piles.number(now.pile), card.rank - 1, hands.copy(), whims, needs, pegs)
        out = pegs >= needs
        value = 2 * out[:, 0].mean() - out.any(axis=1).mean()
        if len(going_on := pegs[~out.any(axis=1)]):
            steps = [(side, _chances(going_on[:, side])) for side in range(variant.sides)]
            value += len(going_on) / _ROLLOUTS * _value(view, [*steps, *shows])
        options.append(Option((card,), float(value)))
    return options


def chance(variant: Variant, dealer: int, scores: Sequence[int], steps: Sequence[Step]) -> float:
    """Side 0's chance of winning, when these steps are what is left of this dealer's deal."""
    target, won = variant.target, 0.0
    standing = [np.eye(1, target, score)[0] for score in scores]
    for side, points in steps:
        moved = np.convolve(standing[side], points)
        standing[side] = moved[:target]
        if side == 0:
            won += moved[target:].sum() * np.prod([other.sum() for other in standing[1:]])
    ahead = _still_racing(variant.players, (dealer + 1) % variant.players)
    ours, *others = ((ahead[side] * standing[side]).sum(axis=1) for side in range(variant.sides))
    return float(won - (np.diff(ours) * np.prod(others, axis=0)[1:]).sum())


@cache
def _still_racing(players: int, first_dealer: int) -> Array:
    """[side, steps taken, starting score]: the chance of being short of the target."""
    variant = Variant(players=players)
    gained = np.tile(np.eye(1, variant.target), (variant.sides, 1))
    short = [gained.cumsum(axis=1)]
    for dealer in range(first_dealer, first_dealer + _DEALS_AHEAD):
        for side, points in (*_peggings(variant, dealer), *_shows(variant, dealer, {}, None)):
            gained[side] = np.convolve(gained[side], points)[: variant.target]
            short.append(gained.cumsum(axis=1))
    return np.array(short).swapaxes(0, 1)[:, :, ::-1]


def _value(view: View, steps: Sequence[Step]) -> float:
    return 2 * chance(view.variant, view.dealer, view.scores, steps) - 1


def _peggings(variant: Variant, dealer: int) -> list[Step]:
    usual = load(file_name("deals", variant.players))["pegging"]
    return [(variant.side(dealer + 1 + turn), points) for turn, points in enumerate(usual)]


def _shows(variant: Variant, dealer: int, known: Mapping[int, Array], crib: Array | None) -> list[Step]:
    usual = load(file_name("deals", variant.players))
    places = [(dealer + 1 + turn) % variant.players for turn in range(variant.players)]
    hands = [
        (variant.side(place), known.get(place, usual["hand"][turn])) for turn, place in enumerate(places)
    ]
    return [*hands, (variant.side(dealer), usual["crib"][-1] if crib is None else crib)]


def _crib_chances(thrown: Card, seen: Sequence[Card], starters: Sequence[Card]) -> Array:
    sets, unseen = ranksets(), unseen_ranks(seen)
    others = sets.of_size[3]
    points = sets.points[sets.plus[others, thrown.rank - 1]]
    chances = opponent.by_starter(others, sets.ways(others, unseen), points, unseen)
    nobs = np.maximum(
        [thrown == (JACK, card.suit) for card in starters], opponent.nobs_chances(starters, seen, 3)
    )
    crib: Array = opponent.with_bonus(chances[[card.rank - 1 for card in starters]], 1, nobs).mean(axis=0)
    return crib


def _deal_the_rest(view: PlayView, now: Pegging, random: np.random.Generator) -> Array:
    """[rollout, place, 4]: ranks that fit each player's gos, then -1."""
    unseen = np.array([card.rank - 1 for card in DECK if card not in view.seen])
    hands = np.full((_ROLLOUTS, view.variant.players, 4), -1)
    hands[:, 0, : len(view.hand)] = sorted(card.rank - 1 for card in view.hand)
    order = random.random((_ROLLOUTS, len(unseen)))
    for place in sorted(range(1, view.variant.players), key=lambda place: -now.lowest[place]):
        drawn = np.argsort(order + (unseen < now.lowest[place] - 1), axis=1)[:, : now.left[place]]
        hands[:, place, : now.left[place]] = unseen[drawn]
        order = random.random(order.shape) + 2 * (order >= 2)
        np.put_along_axis(order, drawn, 2, axis=1)
    return hands


def _chances(points: Sequence[int] | Array) -> Array:
    return np.bincount(points, minlength=SHOWS) / len(points)


def _mean(chances: Array) -> float:
    return float((chances * np.arange(len(chances))).sum())
