"""The private panel that places any bet. Its ids carry the slip, so it outlasts rolls and restarts."""

from dataclasses import dataclass, replace

from discord import ButtonStyle, Embed, SelectOption

from bot.games.craps.bets import COME, PASS, Family, Spot
from bot.games.craps.betting import odds_spots
from bot.games.craps.layout import itemised, limits, why_closed
from bot.games.craps.state import Player
from bot.games.craps.state import Table as State
from bot.games.money import Cents, dollars, money
from bot.tables.table import Table
from cogs.core.routes import custom_id
from cogs.core.screen import FELT, Button, Row, Screen, Select
from cogs.craps import menu
from cogs.craps.payouts import brief

_CHIP_SETS = ((1, 25, 100, 1_000, 5_000), (1, 5, 25, 100, 500), (1, 5, 10, 25, 50))


@dataclass(frozen=True, slots=True)
class Slip:
    """A bet that is not placed yet."""

    spot: Spot
    chip: Cents
    cents: Cents

    def id(self, route: str, table_id: int, *more: str) -> str:
        return custom_id(route, table_id, str(self.spot), self.chip, self.cents, *more)


def first_slip(state: State) -> Slip:
    cents = min(max(dollars(5), state.rules.minimum), state.rules.maximum)
    chip = max(chip for chip in _chips(state) if chip <= cents)
    return Slip(COME if state.puck.point else PASS, chip, cents)


def likeliest(entry: menu.Entry, state: State, player: Player) -> Spot:
    """The spot to show first when a bet is chosen."""
    open_now = [spot for spot in entry.spots if not why_closed(spot, player.bets, state.puck, state.rules)]
    spots = open_now or entry.spots
    wanted = state.puck.point if entry.name == "odds" else 6
    return next((spot for spot in spots if spot.number == wanted), spots[0])


def bet_panel(
    table: Table[State], player: Player, bankroll: Cents, slip: Slip, ticket: str, note: str
) -> Screen:
    state, spot = table.state, slip.spot
    have = player.bets.get(spot, 0)
    least, most = limits(spot, player.bets, state.puck, state.rules)
    lowest = max(least - have, dollars(1))
    highest = max(lowest, min(most - have, bankroll // 100 * 100))
    slip = replace(slip, cents=min(max(slip.cents, lowest), highest))
    closed = why_closed(spot, player.bets, state.puck, state.rules)
    lines = [
        f"✅ {note}\n" if note else "",
        spot.bet.about,
        f"{brief([spot], [state.rules])}." if spot.bet.offered(state.rules) else "",
        f"⚠️ {closed}" if closed else f"Limits: {money(least)} to {money(most)}.",
        f"\nYour bets: {itemised(player.bets) if player.bets else 'none'}. Bankroll: {money(bankroll)}.",
    ]
    embed = Embed(
        title=f"{money(slip.cents)} on {spot.title}", description="\n".join(filter(None, lines)), colour=FELT
    )

    def control(label: str, name: str, cents: Cents, chip: Cents = slip.chip, lit: bool = False) -> Button:
        style = ButtonStyle.primary if lit else ButtonStyle.secondary
        return Button(label, Slip(spot, chip, cents).id("craps.slip", table.id, name), style)

    rows: list[Row] = [
        *_selects(table, player, slip),
        [control(money(chip), "chip", chip, chip, lit=chip == slip.chip) for chip in _chips(state)],
        [
            control(f"−{money(slip.chip)}", "less", slip.cents - slip.chip),
            control(f"+{money(slip.chip)}", "more", slip.cents + slip.chip),
            control("Min", "min", lowest),
            control("Max", "max", highest),
        ],
        [
            Button(f"Bet {embed.title}", slip.id("craps.place", table.id, ticket), ButtonStyle.success),
            Button(
                "Take down", slip.id("craps.unplace", table.id), disabled=not (have or spot in player.held)
            ),
            Button("My bets", custom_id("craps.mine", table.id)),
        ],
    ]
    return Screen(embed, rows)


def _selects(table: Table[State], player: Player, slip: Slip) -> list[Select]:
    state, entry = table.state, menu.entry_of(slip.spot.bet)
    selects = [Select(slip.id("craps.kind", table.id), "Choose a bet", menu.options(state.rules, entry))]
    spots = entry.spots
    if slip.spot.bet.family is Family.ODDS:
        spots = odds_spots(player, state.puck) or spots
    if len(entry.spots) > 1 and slip.spot.bet.offered(state.rules):
        options = [
            SelectOption(
                label=spot.title,
                value=str(spot),
                description=brief([spot], [state.rules]),
                default=spot == slip.spot,
            )
            for spot in spots
        ]
        selects.append(Select(slip.id("craps.spot", table.id), "Choose which", options))
    return selects


def _chips(state: State) -> list[Cents]:
    """Every set starts at $1, so that any amount can be reached."""
    most = state.rules.maximum
    sizes = next((sizes for sizes in _CHIP_SETS if dollars(sizes[-1]) <= most), _CHIP_SETS[-1])
    return [chip for chip in map(dollars, sizes) if chip <= most]
