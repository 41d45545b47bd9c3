"""The table's public message. Its text says all that its picture does."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle, Embed

from bot.games.craps.bets import BETS, Family, Spot
from bot.games.craps.calls import call
from bot.games.craps.rules import Rules
from bot.games.craps.state import Ending, Fate, Player
from bot.games.craps.state import Table as State
from bot.games.craps.verdicts import is_off
from bot.games.money import Cents, money, signed
from bot.render.craps import draw
from bot.render.seats import seat_emoji
from bot.tables.table import Table
from cogs.core.routes import custom_id
from cogs.core.screen import FELT, Button, Picture, Row, Screen
from cogs.core.text import countdown, name_of, seed_line
from cogs.craps.fitting import chunks, sent_size
from cogs.craps.scene import alt_text, scene_of

_FATES_SHOWN = 4
_LONGEST_DESCRIPTION, _LONGEST_FIELD, _LONGEST_EMBED = 4096, 1024, 6000


def table_screen(table: Table[State]) -> Screen:
    # A crowded table gives up detail that My bets and the picture have anyway.
    embeds = (_embed(table, fates, marks) for fates, marks in ((True, True), (False, True)))
    embed = next(filter(_fits, embeds), None) or _embed(table, fates=False, marks=False)
    return Screen(
        embed, _buttons(table), Picture(partial(draw, scene_of(table.state)), alt_text(table.state))
    )


def limits_of(rules: Rules) -> str:
    return f"{money(rules.minimum)} to {money(rules.maximum)}"


def fate_text(fate: Fate) -> str:
    match fate.result:
        case "wait":
            return f"{fate.spot.bet.title} moves to {fate.spot.number}"
        case "return":
            return f"{fate.spot.title} returned"
        case "push":
            return f"{fate.spot.title} pushes"
        case _:
            return f"{fate.spot.title} {signed(fate.net)}"


def _embed(table: Table[State], fates: bool, marks: bool) -> Embed:
    state = table.state
    players = [line for player in state.players for line in _player_lines(table, player, fates)]
    parts = ("\n".join(_status(table)), "\n".join(players))
    embed = Embed(
        title=f"Craps · {state.rules.title} rules · {limits_of(state.rules)}",
        description="\n\n".join(filter(None, parts)),
        colour=FELT,
    )
    for index, spots in enumerate(chunks(_layout(state, marks), _LONGEST_FIELD, " · ")):
        embed.add_field(name="More bets" if index else "On the layout", value=spots, inline=False)
    return embed.set_footer(text=seed_line(table) or None)


def _fits(embed: Embed) -> bool:
    texts = [embed.title, embed.footer.text, *(f"{field.name}{field.value}" for field in embed.fields)]
    description = sent_size(embed.description or "")
    rest = sum(sent_size(text or "") for text in texts)
    return description <= _LONGEST_DESCRIPTION and description + rest <= _LONGEST_EMBED


def _status(table: Table[State]) -> Iterator[str]:
    state = table.state
    if state.ending:
        yield _ending(state, state.ending)
    elif state.recent:
        first, second = (throw := state.recent[-1]).dice
        yield f"🎲 **{first} + {second} = {first + second}** · {call(throw, state.rules.barred).full}"
    if not state.closed:
        yield f"{_phase(state)}{_dice(table)}"
    if len(state.recent) > 1:
        yield f"Last rolls: {' '.join(str(throw.dice.total) for throw in state.recent)}"
    if state.rules.vegas_bets:
        marks = (("Bonus marks", state.puck.marked), ("Fire points", state.puck.made))
        if shown := [f"{label}: {' '.join(map(str, sorted(totals)))}" for label, totals in marks if totals]:
            yield " · ".join(shown)
    if not state.ranked:
        yield f"Unranked: this server's own rules are {state.house.rules}."


def _phase(state: State) -> str:
    if state.puck.point is None:
        return "**Come-out roll**, puck off. "
    just_called = state.recent and state.recent[-1].point is None
    return "" if just_called else f"The point is **{state.puck.point}**. "


def _ending(state: State, ending: Ending) -> str:
    headline = {
        "idle": f"Closed after {state.house.idle_minutes} idle min.",
        "closed": "The table has closed.",
        "restart": "The table has restarted.",
    }[ending.reason]
    rolls = f"{ending.rolls} roll{'s' * (ending.rolls > 1)}"
    played = f" Line, come, odds and bonus bets were played out in {rolls}." if ending.rolls else ""
    return f"**{headline}**{played} Any {'other ' * bool(ending.rolls)}stakes were returned."


def _dice(table: Table[State]) -> str:
    state, due = table.state, table.due
    if state.shooter is None:
        return "Press **Bet** to join, or **Roll** to take the dice."
    shooter = f"**{name_of(table, state.shooter)}** has the dice."
    if held := due.get(state.timer("hold")):
        return f"{shooter}\n✋ Dice held for bets: released {countdown(held)}."
    clocks = (("Dice ready", due.get(state.timer("rest"))), ("Dice move on", due.get(state.timer("shooter"))))
    running = " · ".join(f"{label} {countdown(at)}" for label, at in clocks if at)
    return f"{shooter}\n⏱️ {running}" if running else shooter


def _player_lines(table: Table[State], player: Player, fates: bool) -> Iterator[str]:
    state = table.state
    parts = [f"{seat_emoji(player.number)} {player.number} **{name_of(table, player.seat)}**"]
    if player.gone:
        parts[0] += " (left)"
    if player.has_result:
        parts.append(f"**{signed(player.last_net)}**")
    if state.closed:
        parts.append(f"{signed(player.net)} at this table")
    else:
        held = f" ({money(sum(player.held.values()))} held)" if player.held else ""
        parts.append(f"{money(player.at_stake)} at stake{held}")
    if account := table.players.get(player.seat):
        parts.append(f"bankroll {money(account.bankroll)}")
    yield " · ".join(parts)
    if fates and player.fates:
        more = len(player.fates) - _FATES_SHOWN
        yield f"↳ {', '.join(map(fate_text, player.fates[:_FATES_SHOWN]))}{f' and {more} more' * (more > 0)}"


def _layout(state: State, marks: bool) -> Iterator[str]:
    """Each spot's total, with its bettors' colours. Hop bets share a spot, as they do in the picture."""
    stakes: dict[Spot, dict[int, Cents]] = defaultdict(lambda: defaultdict(int))
    working = set()
    for player in state.players:
        for spot, cents in player.bets.items():
            shown = Spot(spot.name) if spot.bet.family is Family.HOP else spot
            stakes[shown][player.number] += cents
            if not is_off(spot, state.puck, state.rules, player.working(state.puck)):
                working.add(shown)
    order = list(BETS)
    for spot in sorted(stakes, key=lambda spot: (order.index(spot.name), spot.number)):
        colours = f" {''.join(map(seat_emoji, stakes[spot]))}" if marks else ""
        yield f"{spot.title} {money(sum(stakes[spot].values()))}{' off' * (spot not in working)}{colours}"


def _buttons(table: Table[State]) -> list[Row]:
    now = table.id, table.state.moment
    audit = Button("Audit", custom_id("craps.audit", table.id))
    if not table.is_open:
        return [[Button("New table", custom_id("craps.open"), ButtonStyle.primary), audit]]
    return [
        [
            Button("Roll", custom_id("craps.roll", *now), ButtonStyle.success, emoji="🎲"),
            Button("Bet", custom_id("craps.bet", table.id), ButtonStyle.primary),
            Button("Odds", custom_id("craps.odds", *now)),
            Button("Same bets", custom_id("craps.same", *now)),
        ],
        [
            Button("My bets", custom_id("craps.mine", table.id)),
            Button("Hold dice", custom_id("craps.hold", *now)),
            Button("Pass dice", custom_id("craps.pass", *now)),
        ],
        [
            Button("Leave", custom_id("craps.leave", table.id)),
            audit,
            Button("Help", custom_id("craps.help", table.id)),
        ],
    ]
