"""The table's message: its text, picture and buttons, and the frames of a slow reveal."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.games.blackjack import state as blackjack
from bot.games.blackjack.hands import Play
from bot.games.blackjack.state import SEATS, Box, Outcome, Round
from bot.games.money import money
from bot.render.blackjack import draw
from cogs.blackjack.embed import Live, reveal_embed, table_embed
from cogs.blackjack.scene import alt_text, scene
from cogs.core.routes import custom_id
from cogs.core.screen import Button, Frame, Picture, Screen

CARD_SECONDS = 0.9
RESULT_SECONDS = 2.0

_STYLES = {Play.HIT: ButtonStyle.success, Play.STAND: ButtonStyle.danger, Play.DECLINE: ButtonStyle.secondary}
_BEFORE_THE_DEALER = (Outcome.BUST, Outcome.SURRENDER, Outcome.NATURAL)


def table_screen(table: Live) -> Screen:
    return Screen(table_embed(table), _rows(table), _picture(table.state))


def leave_button(table: Live) -> Button:
    return Button("Leave", custom_id("blackjack.leave", table.id, table.state.rounds))


def reveal(before: blackjack.Table, table: Live) -> list[Frame]:
    """The dealer's cards one at a time, for a round that has ended since `before`."""
    state = table.state
    ended = state.previous if state.running else state.round
    already_seen = before.rounds - bool(before.running)
    if state.display.pace != "slow" or ended is None or ended.number <= already_seen:
        return []
    # The shoe and the count as they are now would run ahead of the cards.
    still = replace(state, shoe=before.shoe, display=replace(state.display, count=False), departed=None)
    frames = [
        _frame(table, replace(still, round=_turned(ended, cards)), "The dealer plays…", CARD_SECONDS)
        for cards in range(1, len(ended.dealer))
    ]
    if state.running:
        frames.append(_frame(table, replace(still, round=ended), "The next round is coming…", RESULT_SECONDS))
    return frames


def _frame(table: Live, state: blackjack.Table, status: str, seconds: float) -> Frame:
    return Frame(Screen(reveal_embed(replace(table, state=state), status), picture=_picture(state)), seconds)


def _turned(ended: Round, cards: int) -> Round:
    return replace(ended, dealer=ended.dealer[:cards], boxes=tuple(map(_undecided, ended.boxes)))


def _undecided(box: Box) -> Box:
    hands = (
        hand if hand.outcome in _BEFORE_THE_DEALER else replace(hand, outcome=None) for hand in box.hands
    )
    return replace(box, hands=tuple(hands), settled=False)


def _picture(state: blackjack.Table) -> Picture:
    shown = scene(state)
    return Picture(partial(draw, shown), alt_text(shown))


def _rows(table: Live) -> list[list[Button]]:
    state = table.state
    join = Button(
        "Join", custom_id("blackjack.join"), ButtonStyle.secondary if state.players else ButtonStyle.success
    )
    help_button = Button("Help", custom_id("blackjack.help", table.id))
    if state.closed:
        return [[join, help_button]]
    hint = Button("Hint", custom_id("blackjack.hint", table.id, state.moment))
    others = [
        *[hint] * bool(state.running),
        Button("Count", custom_id("blackjack.count", table.id)),
        help_button,
        *[join] * (len(state.players) < SEATS),
        *[leave_button(table)] * bool(state.players),
    ]
    return [_play_buttons(table) if state.running else _bet_buttons(table), others]


def _play_buttons(table: Live) -> list[Button]:
    state = table.state
    awaited = state.running.awaited if state.running else ()
    # A play beyond the bankroll keeps its button: the money may arrive before the table is drawn again.
    decision = state.decision(awaited[0].seat, 0)
    buttons = []
    for play in decision.legal if decision else ():
        costs = {box.cost(play) for box in awaited}
        price = f" {money(cost)}" if len(costs) == 1 and (cost := costs.pop()) else ""
        button_id = custom_id("blackjack.move", table.id, state.moment, play)
        buttons.append(Button(play.label + price, button_id, _STYLES.get(play, ButtonStyle.primary)))
    return buttons


def _bet_buttons(table: Live) -> list[Button]:
    state = table.state
    if not state.players:
        return []
    repeats = {player.last_bet for player in state.players if not player.bet}
    price = f" {money(min(repeats))}" if len(repeats) == 1 else ""
    return [
        Button(f"Same bet{price}", custom_id("blackjack.same", table.id, state.rounds), ButtonStyle.success),
        Button("Change bet", custom_id("blackjack.change", table.id), ButtonStyle.primary),
    ]
