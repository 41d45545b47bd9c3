"""The buttons, menus and forms of a game. Only a place's own controls ever name its cards."""

from discord import ButtonStyle, SelectOption

from bot.games.cribbage.moves import cards_wanted, possible_claims
from bot.games.cribbage.state import Match, Motion
from bot.games.cribbage.turns import Ask, playable
from bot.games.money import money
from bot.tables.table import Table
from cogs.core.routes import custom_id
from cogs.core.screen import Button, Form, Question, Row, Select
from cogs.cribbage.moment import Moment
from cogs.cribbage.words import NAMING

_PRIMARY, _SUCCESS = ButtonStyle.primary, ButtonStyle.success
_MOST_OPTIONS = 25
_EXAMPLE = ("5H", "10d", "Q♠", "AC", "7s", "9♦")
MOTIONS: dict[Motion, str] = {"pause": "Pause", "resume": "Resume", "call-off": "Call off"}


def lobby_rows(table: Table[Match]) -> list[Row]:
    match = table.state
    if match.outcome:
        return []
    join, leave = custom_id("cribbage.join", table.id, False), custom_id("cribbage.leave", table.id)
    if match.invited is not None:
        return [[Button("Accept", join, _SUCCESS), Button("Decline", leave), _help(table)]]
    buttons = [Button("Join", join, _SUCCESS)]
    if len(match.seats) == 4 and match.seats[2] is None:
        buttons.append(Button("Partner the host", custom_id("cribbage.join", table.id, True)))
    if not match.stake:
        buttons.append(Button("Fill with HAL", custom_id("cribbage.fill", table.id), _PRIMARY))
    return [[*buttons, Button("Leave", leave), _help(table)]]


def table_rows(table: Table[Match], moment: Moment) -> list[Row]:
    match = table.state
    if moment.outcome:
        label = "Rematch" + f" for {money(match.stake)}" * bool(match.stake)
        rematch = Button(label, custom_id("cribbage.rematch", table.id), _PRIMARY)
        review = Button("Review", custom_id("cribbage.review", table.id))
        return [[rematch] if moment.outcome.winner is None else [rematch, review]]
    if match.solo:
        call_off = [] if match.ranked else [_motion(table, "call-off")]
        return hand_rows(table, moment, 0, call_off)
    rows: list[Row] = []
    hand = [Button("My hand", custom_id("cribbage.hand", table.id), _PRIMARY)]
    for place, ask in list(moment.asks.items())[:1]:
        if ask in ("claim", "next", "deal") and not match.paused:
            rows, buttons = _answers(table, moment, place, ask)
            hand += buttons
    if match.recap and moment.starter is None:
        hand.append(Button("Last show", custom_id("cribbage.last_show", table.id)))
    motions = [_motion(table, "resume" if match.paused else "pause"), _motion(table, "call-off")]
    return [*rows, hand, [*motions, _help(table)]]


def hand_rows(table: Table[Match], moment: Moment, place: int, extras: list[Button]) -> list[Row]:
    match = table.state
    if moment.outcome:
        return []
    ask = None if match.paused else moment.asks.get(place)
    rows, buttons = _answers(table, moment, place, ask)
    if match.settings.hints and ask == "throw":
        buttons.append(Button("Hint", custom_id("cribbage.hint", table.id)))
    if match.settings.peeks and not moment.shows:
        buttons.append(Button("Peek", custom_id("cribbage.peek", table.id)))
    return [*rows, [*buttons, _help(table), *extras]]


def naming_form(table: Table[Match], ask: Ask) -> Form:
    match = table.state
    wanted = cards_wanted(match, ask)
    label = f"{wanted} cards" if wanted > 1 else "One card"
    question = Question("cards", label, " ".join(_EXAMPLE[:wanted]))
    return Form(custom_id("cribbage.name", table.id, match.decision), f"Name {NAMING[ask]}", [question])


def claim_form(table_id: int, decision: int) -> Form:
    question = Question("points", "Points", "0 for nothing", longest=20)
    return Form(custom_id("cribbage.claim", table_id, decision), "Claim your points", [question])


def _answers(
    table: Table[Match], moment: Moment, place: int, ask: Ask | None
) -> tuple[list[Row], list[Button]]:
    """The rows that answer `ask`, and buttons for the start of the last row."""
    match, deal = table.state, table.state.current

    def named(name: str, *more: str) -> str:
        return custom_id(f"cribbage.{name}", table.id, match.decision, *more)

    if ask == "throw":
        count = match.variant.thrown
        cards = [
            SelectOption(label=card.label, value=str(card), default=card in deal.chosen[place])
            for card in deal.hands[place]
        ]
        placeholder = f"Choose {'two cards' if count == 2 else 'a card'} for the crib"
        return [Select(named("choose"), placeholder, cards, count, count)], [
            Button("Throw", named("throw"), _PRIMARY)
        ]
    if ask == "claim":
        claims = [SelectOption(label=str(points)) for points in possible_claims(deal.log[-1])[:_MOST_OPTIONS]]
        return [Select(named("claim"), "Your points", claims)], [
            Button("Claim", named("claim_form"), _PRIMARY)
        ]
    if ask in ("next", "deal"):
        return [], [Button("Next" if ask == "next" else "Next deal", named("next"), _SUCCESS)]
    confirm = [Button("Confirm", named("confirm"), _SUCCESS)] if ask and deal.chosen[place] else []
    if ask in NAMING:
        label = "Name card" if cards_wanted(match, ask) == 1 else "Name cards"
        go = [Button("Go", named("go"))] if ask == "name play" and deal.pegging.may_go else []
        return [], [Button(label, named("name_form"), _PRIMARY), *confirm, *go]
    # Cards stay in place, greyed out, between turns, so that nothing moves under a thumb.
    legal = playable(match, place) if ask == "play" else ()
    hand = [
        Button(
            card.label,
            named("play", str(card)),
            _SUCCESS if card in deal.chosen[place] else _PRIMARY,
            disabled=card not in legal,
        )
        for card in (() if moment.shows else moment.held(place))
    ]
    return [hand], confirm


def _motion(table: Table[Match], motion: Motion) -> Button:
    match = table.state
    votes = f" {len(match.agreed)}/{len(match.people)}" if match.motion == motion else ""
    return Button(MOTIONS[motion] + votes, custom_id("cribbage.agree", table.id, motion))


def _help(table: Table[Match]) -> Button:
    return Button("Help", custom_id("cribbage.help", table.id))
