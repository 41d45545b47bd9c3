"""What the bot asks of its worker process. Naming these functions does not load the expert."""

from collections.abc import Sequence
from functools import cache

from bot.analysis.cribbage.advice import Rated
from bot.analysis.cribbage.levels import choose
from bot.analysis.cribbage.referee import play_deal, shuffled
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import View


@cache
def warm_up() -> None:
    """Compile the expert, or load it from the cache, by playing a deal for two and one for three."""
    for variant in (Variant(), Variant(players=3)):
        players = [lambda view: choose("expert", view)] * variant.players
        play_deal(players, variant, shuffled("warm-up"), 0, [0] * variant.sides)


def rate(view: View) -> list[Rated]:
    from bot.analysis.cribbage import expert

    return expert.rate(view)


def chances_before(variant: Variant, deals: Sequence[tuple[int, Sequence[int]]]) -> list[float]:
    """Place 0's chance of winning before each deal, given its dealer's place and the scores."""
    from bot.analysis.cribbage import expert

    return [expert.chance_before_deal(variant, dealer, scores) for dealer, scores in deals]
