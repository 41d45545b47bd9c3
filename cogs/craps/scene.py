"""A table's state as a picture, and in words for those who cannot see it."""

from collections import Counter
from typing import cast

from bot.games.craps.bets import Family, Spot
from bot.games.craps.calls import call
from bot.games.craps.dice import Puck
from bot.games.craps.layout import backed_by, itemised
from bot.games.craps.state import Table
from bot.games.craps.verdicts import is_off
from bot.render.craps import scene as drawn

_SPOTS_IN_ALT_TEXT = 30


def scene_of(table: Table) -> drawn.Scene:
    calls = [call(throw, table.rules.barred) for throw in table.recent]
    shooter, puck = table.player(table.shooter), table.puck
    return drawn.Scene(
        rules=table.rules.name,
        point=puck.point,
        rolls=tuple(
            drawn.Roll((throw.dice.first, throw.dice.second), said.outcome)
            for throw, said in zip(table.recent, calls, strict=True)
        ),
        call="Table closed" if table.closed else calls[-1].short if calls else "Place your bets",
        shooter=shooter.number if shooter and not table.closed else None,
        stakes=tuple(
            drawn.Stake(
                _drawn(spot, puck.point),
                player.number,
                cents,
                is_off(spot, puck, table.rules, player.working(puck)),
            )
            for player in table.players
            for spot, cents in player.bets.items()
        ),
        won=_decided(table, "win"),
        lost=_decided(table, "lose"),
        marked=puck.marked,
        fire_points=puck.made,
    )


def alt_text(table: Table) -> str:
    parts = [f"A {table.rules.name} craps table."]
    if table.recent:
        first, second = table.recent[-1].dice
        parts.append(
            f"The dice show {first} and {second}: {call(table.recent[-1], table.rules.barred).short}."
        )
    parts.append(f"The puck is on {table.puck.point}." if table.puck.point else "The puck is off.")
    totals = layout_totals(table)
    parts.append(f"On the layout: {itemised(totals, _SPOTS_IN_ALT_TEXT)}." if totals else "No bets are up.")
    return " ".join(parts)


def layout_totals(table: Table) -> Counter[Spot]:
    totals: Counter[Spot] = Counter()
    for player in table.players:
        totals.update(player.bets)
    return totals


def _decided(table: Table, result: str) -> frozenset[drawn.Spot]:
    if table.ending or not table.recent:
        return frozenset()
    fates = (fate for player in table.players for fate in player.fates)
    return frozenset(_drawn(fate.spot, table.recent[-1].point) for fate in fates if fate.result == result)


def _drawn(spot: Spot, point: int | None) -> drawn.Spot:
    name, number = spot
    if spot.bet.family is Family.ODDS:
        name, number = backed_by(spot, Puck(point))
        name += "-odds"
    elif spot.bet.family is Family.HOP:
        number = 0
    return drawn.Spot(cast(drawn.Bet, name), number or None)
