"""The public table, and each player's private hand."""

from functools import partial

from discord import Embed

from bot.games.cards import labels
from bot.games.cribbage.dealing import deal_label
from bot.games.cribbage.state import Match
from bot.games.records import Seat
from bot.render.cribbage import Scene, draw
from bot.tables.table import Table
from cogs.core.screen import FELT, Frame, Picture, Screen
from cogs.core.text import countdown, name_of, seed_line
from cogs.cribbage import controls, words
from cogs.cribbage.moment import Moment, pauses
from cogs.cribbage.scene import described, hand_scene, show_scene, table_scene


def table_screen(table: Table[Match]) -> Screen:
    return _lobby(table) if table.state.deal is None else _table_at(table, Moment(table.state))


def frames(before: Match, table: Table[Match]) -> list[Frame]:
    match = table.state
    if before.deal is None or match.deal is None or before.deal.number != match.deal.number:
        return []
    # A claim fills in the last beat, and its correction is news too.
    since = len(before.deal.log) - (before.deal.unclaimed is not None)
    return [Frame(_table_at(table, moment), seconds) for moment, seconds in pauses(match, since)]


def hand_screen(table: Table[Match], seat: Seat) -> Screen:
    match = table.state
    moment, place = Moment(match), match.place_of(seat)
    embed = Embed(title="Your hand", description=_text(table, moment, place), colour=FELT)
    return Screen(embed, controls.hand_rows(table, moment, place, []), picture(hand_scene(moment, place)))


def last_show_screen(table: Table[Match]) -> Screen:
    match, names = table.state, _names(table, "HAL")
    lines = [f"Starter **{match.recap[0].cards[-1].label}**"]
    lines += [words.told(match, beat, names) for beat in match.recap]
    embed = Embed(title="The last show", description="\n".join(lines), colour=FELT)
    return Screen(embed, picture=picture(show_scene(match, match.recap)))


def picture(scene: Scene) -> Picture:
    return Picture(partial(draw, scene), described(scene))


def _table_at(table: Table[Match], moment: Moment) -> Screen:
    match = table.state
    viewer = 0 if match.solo else None
    title = f"{_title(match)} · deal {deal_label(match) or match.current.number}"
    embed = Embed(title=title, description=_text(table, moment, viewer), colour=FELT)
    embed.set_footer(text=" · ".join(filter(None, [words.terms(match), seed_line(table)])) or None)
    return Screen(embed, controls.table_rows(table, moment), picture(table_scene(moment, viewer)))


def _text(table: Table[Match], moment: Moment, viewer: int | None) -> str:
    match, names = table.state, _names(table, "HAL")
    if moment.outcome:
        banner = words.banner(moment)
        closing = [
            words.middle(moment),
            banner and f"## 🏆 {banner}",
            words.result(match, moment.outcome, names),
        ]
    else:
        held = () if viewer is None or moment.shows else moment.held(viewer)
        closing = [
            words.middle(moment),
            f"Your hand: {labels(held)}" if held else "",
            "Your cards are under **My hand**." if viewer is None and moment.starter is None else "",
            f"{words.prompt(moment, names, viewer)} {_deadline(table, moment)}".strip(),
            _motion(match, names),
        ]
    paragraphs = [
        words.standings(moment, names),
        words.story(moment, names),
        "\n".join(filter(None, closing)),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _lobby(table: Table[Match]) -> Screen:
    match, names = table.state, _names(table, "an empty chair")
    if match.invited is not None:
        names[1] = name_of(table, match.invited)
        lines = [f"**{names[0]}** challenges **{names[1]}**."]
    else:
        lines = [f"**{names[0]}** is hosting a game for {len(names)}."]
        lines += [f"{words.badge(place)} {name}" for place, name in enumerate(names)]
    if match.outcome:
        lines += ["", words.result(match, match.outcome, names)]
    else:
        terms = (f"{words.clock(match)} a move", words.terms(match), words.bonus(match), deal_label(match))
        lines += ["", " · ".join(filter(None, terms))]
        leave = "Either of you can decline" if match.invited else "Anyone can leave"
        lines.append(f"{leave} for nothing. The offer ends {countdown(table.due['lobby'])}.")
    embed = Embed(title=_title(match), description="\n".join(lines), colour=FELT)
    embed.set_footer(text=seed_line(table) or None)
    return Screen(embed, controls.lobby_rows(table))


def _title(match: Match) -> str:
    return f"{'Five-card cribbage' if match.variant.five_card else 'Cribbage'} to {match.variant.target}"


def _names(table: Table[Match], nobody: str) -> list[str]:
    seats = table.state.seats
    numbered = nobody == "HAL" and seats.count(None) > 1
    return [
        name_of(table, seat) if seat is not None else f"{nobody} {place + 1}" if numbered else nobody
        for place, seat in enumerate(seats)
    ]


def _deadline(table: Table[Match], moment: Moment) -> str:
    match = table.state
    if match.solo or not moment.is_now:
        return ""
    if due := table.due.get(f"move:{match.decision}"):
        return f"Time runs out {countdown(due)}."
    due = table.due.get(f"next:{match.decision}")
    return f"Play goes on by itself {countdown(due)}." if due else ""


def _motion(match: Match, names: list[str]) -> str:
    if match.motion is None:
        return ""
    asking = " and ".join(names[match.place_of(seat)] for seat in match.agreed)
    return f"{asking} pressed **{controls.MOTIONS[match.motion]}**. It takes everyone."
