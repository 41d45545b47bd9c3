"""Positions written as a player would say them."""

from bot.games.cards import parse_card, parse_cards
from bot.games.cribbage.variant import Variant
from bot.games.cribbage.view import PlayView, ThrowView


def throwing(hand, *, dealer, scores=(0, 0), **rules):
    view = ThrowView(
        hand=parse_cards(hand), dealer=0 if dealer else 1, scores=scores, variant=Variant(**rules)
    )
    view.check()
    return view


def playing(hand, *, thrown, starter, dealer, played="", mine="", scores=(0, 0), **rules):
    view = PlayView(
        hand=parse_cards(hand),
        thrown=parse_cards(thrown),
        starter=parse_card(starter),
        dealer=0 if dealer else 1,
        scores=scores,
        played=parse_cards(played),
        places=tuple(int(card not in parse_cards(mine)) for card in parse_cards(played)),
        variant=Variant(**rules),
    )
    view.check()
    return view


def cards(typed):
    return set(parse_cards(typed))
