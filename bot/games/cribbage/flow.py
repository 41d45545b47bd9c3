"""The course of a game: dealing, pegging, the show, and everything in them that needs no decision."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.cards import JACK, Card
from bot.games.cribbage import ending
from bot.games.cribbage.dealing import first_dealer, new_deal
from bot.games.cribbage.draft import Draft, with_item
from bot.games.cribbage.scoring import Score, score_peg, score_show
from bot.games.cribbage.sight import view_of
from bot.games.cribbage.state import Beat, Cards, Match, Pegs
from bot.games.cribbage.turns import asks, best_order, holds_no_hand, playable, plays_alone
from bot.games.cribbage.view import Pegged, Pegging, Request
from bot.games.records import Event, Job


def begin(draft: Draft) -> None:
    match = draft.state
    variant, settings = match.variant, match.settings
    starts = (settings.your_score, *[settings.hal_score] * (variant.sides - 1))
    draft.change(pegs=tuple(Pegs(score) for score in starts), figures=tuple({} for _ in match.seats))
    dealer, cuts = first_dealer(match, draft.context.chance)
    draft.change(deal=replace(new_deal(draft.state, draft.context.chance, 1, dealer), log=cuts))
    if variant.head_start:
        peg(draft, Beat("head start", (dealer + 1) % variant.players, points=variant.head_start))
    move_on(draft)


def deal_again(draft: Draft) -> None:
    last = draft.deal
    ending.record_deal(draft)
    dealer = (last.dealer + 1) % len(draft.state.seats)
    show = last.log.index(last.shows[0])
    draft.change(last_pegging=last.log[:show], recap=last.log[show:])
    draft.change(deal=new_deal(draft.state, draft.context.chance, last.number + 1, dealer))


def move_on(draft: Draft) -> None:
    """Close the present decision and play on to the next."""
    while draft.state.playing and not asks(draft.state):
        _happen(draft)
    draft.change(decision=draft.state.decision + 1, reminded=False, warned=False, motion=None, agreed=())
    if not draft.unattended:
        ask_hal(draft)


def ask_hal(draft: Draft) -> None:
    match = draft.state
    for place in sorted(asks(match).keys() - match.people.keys()):
        question = {
            "level": match.settings.level,
            "view": Request(view_of(match, place)),
            "vary": match.settings.random == "yes",
            "place": place,
            "decision": match.decision,
        }
        draft.jobs.append(Job("cribbage.think", question, prompt=True))


def throw(draft: Draft, place: int, cards: Cards) -> None:
    _record_move(draft, "throw", place, cards)
    deal = draft.deal
    draft.update_deal(thrown=with_item(deal.thrown, place, cards), chosen=with_item(deal.chosen, place, ()))


def turn_starter(draft: Draft, starter: Card) -> None:
    match, dealer = draft.state, draft.deal.dealer
    draft.update_deal(starter=starter, stock=())
    draft.log(Beat("starter", dealer, (starter,)))
    if starter.rank == JACK:
        heels = match.variant.heels(match.scores[match.variant.side(dealer)])
        peg(draft, Beat("heels", dealer, points=heels))


def play(draft: Draft, card: Card, *, forced: bool = False) -> None:
    before = draft.deal.pegging
    after, (_, *go) = before.play(card)
    _record_move(draft, "play", before.turn, (card,), forced=forced)
    if draft.deal.chosen[before.turn]:
        draft.update_deal(chosen=with_item(draft.deal.chosen, before.turn, ()))
    _pass_the_turn(draft, after, go)
    _count(draft, Beat("play", before.turn, (*before.pile, card)))


def say_go(draft: Draft) -> None:
    before = draft.deal.pegging
    after, go = before.go()
    if not go or go[0].place != before.turn:
        draft.log(Beat("pass", before.turn))
    _pass_the_turn(draft, after, go)


def peg(draft: Draft, beat: Beat) -> None:
    """Log a beat and move its player's peg. The game stops the moment that one reaches the target."""
    match = draft.state
    side, target = match.variant.side(beat.place), match.variant.target
    draft.log(beat)
    if beat.points:
        draft.change(pegs=with_item(match.pegs, side, match.pegs[side].moved(beat.points, target)))
    if draft.state.scores[side] == target:
        ending.win(draft, side)
    elif match.settings.pause == "manual" and (beat.points or beat.kind in ("hand", "crib")):
        draft.update_deal(unread=True)


def true_score(match: Match, beat: Beat) -> Score:
    """What a play, a hand or a crib is really worth."""
    if beat.kind == "play":
        return score_peg(beat.cards, sorted_runs=match.variant.sorted_runs)
    return score_show(beat.cards[:-1], beat.cards[-1], crib=beat.kind == "crib")


def _happen(draft: Draft) -> None:
    deal = draft.deal
    if deal.starter is None:
        turn_starter(draft, next(card for card in deal.stock if card not in deal.hands[0]))
    elif deal.owed:
        draft.update_deal(owed=None)
        peg(draft, deal.owed)
    elif deal.pegging.over:
        _show_next(draft, deal.starter)
    elif not (legal := playable(draft.state, deal.pegging.turn)):
        say_go(draft)
    elif plays_alone(deal.pegging):
        play(draft, best_order(deal.pegging, deal.held(deal.pegging.turn)), forced=True)
    else:
        play(draft, legal[0], forced=True)


def _show_next(draft: Draft, starter: Card) -> None:
    deal, players = draft.deal, len(draft.state.seats)
    if (shown := len(deal.shows)) < players:
        place = (deal.dealer + 1 + shown) % players
        _count(draft, Beat("hand", place, (*sorted(deal.kept(place)), starter)))
    else:
        _count(draft, Beat("crib", deal.dealer, (*sorted(deal.crib), starter)))


def _count(draft: Draft, beat: Beat) -> None:
    match = draft.state
    if match.settings.points == "manual" and beat.place in match.people and not draft.unattended:
        draft.log(replace(beat, points=None))
    else:
        peg(draft, replace(beat, points=true_score(match, beat).points))


def _pass_the_turn(draft: Draft, pegging: Pegging, go: Sequence[Pegged]) -> None:
    owed = None
    for place, score in go:
        owed = Beat("go" if score.parts[0].kind == "go" else "last card", place, points=score.points)
    draft.update_deal(pegging=pegging, owed=owed)


def _record_move(draft: Draft, kind: str, place: int, cards: Cards, *, forced: bool = False) -> None:
    match, deal = draft.state, draft.deal
    data = {
        "place": place,
        "deal": deal.number,
        "view": None if holds_no_hand(match, place) else view_of(match, place).to_json(),
        "cards": [str(card) for card in cards],
        "forced": forced,
    }
    hinted = kind == "throw" and place in deal.hinted
    draft.events.append(Event(kind, match.seats[place], data, hinted=hinted, timed_out=draft.unattended))
