"""What the table's picture shows, and its alt text."""

from bot.games.blackjack.hands import total
from bot.games.blackjack.state import Box, Hand, Outcome, Table
from bot.games.cards import labels
from bot.games.money import money
from bot.render import blackjack as art
from cogs.blackjack.words import dealer_total, high_to_low

_RESULTS: dict[Outcome, art.Result] = {
    Outcome.NATURAL: "blackjack",
    Outcome.WIN: "win",
    Outcome.PUSH: "push",
    Outcome.LOSE: "lose",
    Outcome.BUST: "bust",
    Outcome.SURRENDER: "surrender",
    Outcome.FORFEIT: "lose",
}


def scene(state: Table) -> art.Scene:
    showing = state.round.dealer_showing if state.round else ()
    count = state.count if state.display.count else None
    return art.Scene(
        dealer=(*showing, None) if len(showing) == 1 else showing,
        dealer_total=dealer_total(showing).capitalize() if showing else "",
        seats=_seats(state),
        shoe=shoe(state),
        count=art.Count(count.running, float(count.true), high_to_low(count)) if count else None,
        shuffled=bool(state.round and (state.round.shuffled or state.round.ran_dry)),
        banner=_banner(state),
        natural_pays=state.rules.natural.replace(":", " to "),
        hits_soft_17=state.rules.hit_soft17,
    )


def shoe(state: Table) -> art.Shoe:
    showing = state.shoe if state.shoe.decks == state.rules.decks else state.next_shoe
    discards = max(0, showing.gone - (len(state.round.cards) if state.round else 0))
    return art.Shoe(showing.size, showing.left, discards, showing.size - state.rules.cut)


def naturals(state: Table) -> list[Box]:
    """Those whom the fanfare is for. It gives way while other hands are being played."""
    shown = state.round
    if not state.display.fanfare or shown is None:
        return []
    if any(not choice.decision.is_insurance for choice in shown.choices):
        return []
    return [box for box in shown.boxes if box.hands[0].outcome is Outcome.NATURAL]


def alt_text(shown: art.Scene) -> str:
    if not shown.dealer:
        return "A blackjack table, waiting for the deal."
    face_up = labels(card for card in shown.dealer if card)
    hole = " and a face-down card" if None in shown.dealer else ""
    seats = [
        f"Seat {seat.number}: {'; '.join(map(_hand_alt, seat.hands))}." for seat in shown.seats if seat.hands
    ]
    return " ".join([f"A blackjack table. Dealer: {face_up}{hole}, {shown.dealer_total.lower()}.", *seats])


def _hand_alt(hand: art.Hand) -> str:
    parts = (labels(hand.cards), hand.total.lower(), money(hand.bet), hand.result, hand.active and "to play")
    return ", ".join(part for part in parts if part)


def _banner(state: Table) -> str:
    if state.display.fanfare and state.departed and not state.running:
        return "Thanks for playing"
    winners = naturals(state)
    if len(winners) == 1 and state.round and len(state.round.boxes) > 1:
        return f"Seat {winners[0].number}: blackjack!"
    return {0: "", 1: "Blackjack!"}.get(len(winners), f"{len(winners)} blackjacks!")


def _seats(state: Table) -> tuple[art.Seat, ...]:
    seats = {p.number: art.Seat(p.number, (art.Hand(bet=p.bet),) if p.bet else ()) for p in state.players}
    turn = state.round.turn if state.round else None
    for box in state.round.boxes if state.round else ():
        hands = tuple(_hand(box, hand, turn == (box, index)) for index, hand in enumerate(box.hands))
        seats[box.number] = art.Seat(box.number, hands, box.insurance or 0)
    return tuple(seats[number] for number in sorted(seats))


def _hand(box: Box, hand: Hand, active: bool) -> art.Hand:
    return art.Hand(
        cards=hand.cards,
        bet=hand.bet,
        total=str(total(hand.cards)).capitalize(),
        doubled=hand.doubled,
        active=active,
        result=_RESULTS[hand.outcome] if hand.outcome else None,
        net=hand.net if box.settled else None,
    )
