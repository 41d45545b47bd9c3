"""Opening a table, and changing its rules and settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.games.blackjack.aids import aid_box
from bot.games.blackjack.draft import Draft
from bot.games.blackjack.house import DISPLAY_OPTIONS, RULE_OPTIONS, House
from bot.games.blackjack.shoe import Shoe
from bot.games.blackjack.state import Table
from bot.games.refusal import Refusal


def open_table(house: House, previous: Table | None) -> Table:
    if previous is None:
        return Table(house, house.rules, Shoe(house.decks))
    # Seats end with their table, so nobody can tell any longer who was shown this shoe's count.
    shoe = replace(previous.shoe, aided=(), spoiled=previous.shoe.spoiled or bool(previous.shoe.aided))
    shoe = _under(house, previous.house, shoe)
    if shoe.is_live and house.decks != shoe.decks != previous.house.decks:
        return Table(house, replace(house.rules, decks=shoe.decks), shoe, borrowed_decks=True)
    return Table(house, house.rules, shoe)


def follow_house(draft: Draft) -> None:
    """A table keeps the limits and rules that it opened with for as long as anyone is at it."""
    table, house = draft.state, draft.context.house
    if table.is_empty and table.house != house:
        rules = house.rules if table.rules == table.house.rules else table.rules
        draft.change(house=house, rules=rules, shoe=_under(house, table.house, table.shoe))


def _under(house: House, earlier: House, shoe: Shoe) -> Shoe:
    """Players owe nothing for a shoe that the server's own change of rules cuts short."""
    return shoe if house.rules == earlier.rules else replace(shoe, promised=0)


def configure(draft: Draft, changes: Mapping[str, Any]) -> None:
    table = draft.state
    rules = replace(table.rules, **{o.name: changes[o.name] for o in RULE_OPTIONS if o.name in changes})
    display = replace(
        table.display, **{o.name: changes[o.name] for o in DISPLAY_OPTIONS if o.name in changes}
    )
    if rules != table.rules:
        _require_say(draft, "change the rules")
        if table.running:
            raise Refusal("Rules can change only between rounds. Finish this one first.")
    if display.count and not table.display.count:
        _require_say(draft, "show everyone the count", " The Count button shows it to you alone.")
        for box in table.running.boxes if table.running else ():
            aid_box(draft, box.seat)
    if not (table.is_empty or table.player(draft.context.seat) or draft.context.is_manager):
        raise Refusal("Only a seated player or a manager can change this table's settings.")
    draft.change(rules=rules, display=display, borrowed_decks=table.borrowed_decks and "decks" not in changes)
    if not table.running:
        draft.next_moment()
    for options, values in ((RULE_OPTIONS, rules), (DISPLAY_OPTIONS, display)):
        draft.receipt += [
            f"{o.about}: **{o.show(getattr(values, o.name))}**." for o in options if o.name in changes
        ]
    if why := draft.state.why_unranked:
        draft.receipt.append(f"Play is unranked: {why}.")


def _require_say(draft: Draft, what: str, advice: str = "") -> None:
    table = draft.state
    present = {player.seat for player in table.players}
    present |= {box.seat for box in table.running.boxes} if table.running else set()
    if present - {draft.context.seat} and not draft.context.is_manager:
        raise Refusal(f"Only a sole player or a manager can {what}, and others are seated.{advice}")
