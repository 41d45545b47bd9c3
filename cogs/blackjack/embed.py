"""The table in text, which says all that the picture does."""

from collections.abc import Iterable, Iterator

import discord

from bot.games.blackjack import state as blackjack
from bot.games.blackjack.hands import total
from bot.games.blackjack.rules import EVERY_ROUND
from bot.games.blackjack.settling import counts_for_winnings
from bot.games.blackjack.state import SEATS, Box, Hand, Outcome, Player, Round
from bot.games.money import money, signed
from bot.games.records import Seat
from bot.render.seats import seat_emoji
from bot.tables.table import Table
from cogs.blackjack import scene
from cogs.blackjack.words import cards_text, count_line, counted, dealer_total, limits, rules_line
from cogs.core.screen import FELT
from cogs.core.text import countdown, name_of, seed_line

Live = Table[blackjack.Table]

_VERDICTS = {
    Outcome.NATURAL: "Blackjack",
    Outcome.WIN: "Win",
    Outcome.PUSH: "Push",
    Outcome.LOSE: "Lose",
    Outcome.BUST: "Bust",
    Outcome.SURRENDER: "Surrendered",
    Outcome.FORFEIT: "Forfeited",
}
# Under Discord's 1,024, by enough for what is added on sending, such as a longer currency symbol.
_FIELD_CHARACTERS = 760
_SHORT_NAME = 12
_RAN_DRY = "🔀 The shoe ran dry, so the discards were shuffled and the count restarted."


def table_embed(table: Live) -> discord.Embed:
    state = table.state
    seats = [*_round_lines(table, bankrolls=True), *_onlookers(table)]
    embed = _embed(table, [_news(table), seats, [_status(table)], _shoe_lines(state)])
    if state.previous:
        for index, lines in enumerate(_packed(_recap(table, state.previous))):
            embed.add_field(name="Last round" + ", continued" * bool(index), value=lines, inline=False)
    return embed


def reveal_embed(table: Live, status: str) -> discord.Embed:
    """While the dealer's cards are turned. A bankroll would give the result away."""
    return _embed(table, [_round_lines(table, bankrolls=False), [status]])


def _embed(table: Live, paragraphs: Iterable[Iterable[str]]) -> discord.Embed:
    state = table.state
    title = f"Blackjack · round {state.rounds}" if state.round else "Blackjack"
    description = "\n\n".join(filter(None, map("\n".join, paragraphs)))
    footer = " · ".join(
        filter(None, [f"Bets {limits(state.house)}", rules_line(state.rules), seed_line(table)])
    )
    return discord.Embed(title=title, description=description, colour=FELT).set_footer(text=footer)


def _news(table: Live) -> Iterator[str]:
    state = table.state
    if state.round and state.round.shuffled:
        yield "🔀 The shoe was shuffled for this round."
    if state.round and state.round.ran_dry:
        yield _RAN_DRY
    if winners := scene.naturals(state):
        yield f"🎉 **Blackjack!** {_names(table, winners)}"
    if gone := state.departed:
        name = name_of(table, gone.seat)
        if state.display.fanfare:
            yield f"🎺 **Thanks for playing, {name}!** {signed(gone.net)} in {counted(gone.rounds, 'round')}."
        else:
            yield f"{name} has left the table."


def _round_lines(table: Live, *, bankrolls: bool) -> Iterator[str]:
    shown = table.state.round
    if shown is None:
        return
    yield _dealer_line(shown)
    turn, crowded = shown.turn, _is_crowded(table.state)
    for box in shown.boxes:
        notes = [*_box_notes(table, box), *(_player_notes(table, box.seat) if bankrolls else ())]
        yield " · ".join([_who(table, box), *notes])
        for index, hand in enumerate(box.hands):
            yield f"{'▶' if turn == (box, index) else '└'} {_hand_line(hand, box.settled, brief=crowded)}"
        if box.insurance:
            yield f"└ Insurance {money(box.insurance)}{_insurance_result(shown, box)}"


def _dealer_line(shown: Round) -> str:
    cards = shown.dealer_showing
    hole = " and one face down" if len(cards) == 1 else ""
    return f"**Dealer** {cards_text(cards)}{hole} · {dealer_total(cards)}"


def _hand_line(hand: Hand, settled: bool, *, brief: bool) -> str:
    parts = [f"{cards_text(hand.cards)} **{total(hand.cards)}**"]
    if not (brief and settled):
        parts.append(money(hand.bet) + " doubled" * hand.doubled)
    if hand.outcome:
        parts.append(_VERDICTS[hand.outcome] + (f" **{signed(hand.net)}**" if settled else ""))
    return " · ".join(parts)


def _insurance_result(shown: Round, box: Box) -> str:
    if box.settled:
        return f" · {'Win' if box.insurance_net > 0 else 'Lose'} **{signed(box.insurance_net)}**"
    return " · Lose" if shown.phase == "playing" else ""


def _has_several_stakes(box: Box) -> bool:
    return len(box.hands) > 1 or bool(box.insurance)


def _box_notes(table: Live, box: Box) -> Iterator[str]:
    if box.settled and _has_several_stakes(box):
        yield f"net **{signed(box.net)}**"
    if table.state.player(box.seat) is None and not table.state.closed:
        yield "left"
    elif box.timed_out:
        yield "timed out"


def _player_notes(table: Live, seat: Seat) -> Iterator[str]:
    state = table.state
    if member := table.players.get(seat):
        yield f"bankroll {money(member.bankroll)}"
    player, box = state.player(seat), state.round.box(seat) if state.round else None
    if player and player.bet:
        yield f"next bet {money(player.bet)}"
    off_the_boards = box is not None and not (counts_for_winnings(box) if box.settled else box.ranked)
    if state.why_unranked is None and (off_the_boards or not state.is_ranked(seat)):
        yield "unranked"


def _onlookers(table: Live) -> Iterator[str]:
    shown = table.state.round
    for player in table.state.players:
        if shown is None or shown.box(player.seat) is None:
            yield " · ".join([_who(table, player), *_player_notes(table, player.seat)])


def _status(table: Live) -> str:
    state = table.state
    if state.closed:
        return "This table has closed. **Join** opens it again, with the same shoe."
    due = {key.partition(":")[0]: countdown(at) for key, at in table.due.items()}
    if running := state.running:
        if turn := running.turn:
            box, index = turn
            which = f" hand {index + 1} of {len(box.hands)}" if len(box.hands) > 1 else ""
            return f"{_who(table, box)} to play{which}. The turn ends {due['turn']}."
        return f"**Insurance?** Waiting for {_names(table, running.awaited)}. The offer ends {due['turn']}."
    if "deal" in due:
        late = _names(table, [player for player in state.players if not player.bet])
        return f"Waiting for a bet from {late}. The deal comes {due['deal']}."
    if state.players:
        return "Place your bets."
    return "The seats are free. Press **Join**, or use `/blackjack play`."


def _shoe_lines(state: blackjack.Table) -> Iterator[str]:
    if state.next_shoe.is_live:
        shoe = scene.shoe(state)
        yield f"Shoe: {counted(shoe.left, 'card')} left, {shoe.discards} in the discard tray."
    elif state.rules.shuffle_percent != EVERY_ROUND:
        yield "The shoe will be shuffled before the next deal."
    if state.display.count:
        yield count_line(state.count)
    if why := state.why_unranked:
        yield f"Unranked: {why}."


def _recap(table: Live, last: Round) -> Iterator[str]:
    if last.ran_dry:
        yield _RAN_DRY
    yield _dealer_line(last)
    for box in last.boxes:
        hands = ", ".join(f"{cards_text(hand.cards)} {total(hand.cards).points}" for hand in box.hands)
        outcome = box.hands[0].outcome
        verdict = _VERDICTS[outcome] if outcome and not _has_several_stakes(box) else "net"
        who = f"{seat_emoji(box.number)} {name_of(table, box.seat, _SHORT_NAME)}"
        yield f"{who} {hands}{', insured' * bool(box.insurance)} · {verdict} **{signed(box.net)}**"


def _packed(lines: Iterable[str]) -> list[str]:
    fields: list[str] = []
    for line in lines:
        if fields and len(fields[-1]) + len(line) < _FIELD_CHARACTERS:
            fields[-1] += f"\n{line}"
        else:
            fields.append(line)
    return fields


def _is_crowded(state: blackjack.Table) -> bool:
    """With this many hands, long names and large bets could pass the limits of an embed."""
    shown = [each for each in (state.round, state.previous) if each]
    return any(sum(len(box.hands) for box in each.boxes) > 2 * SEATS for each in shown)


def _who(table: Live, who: Box | Player) -> str:
    longest = _SHORT_NAME if _is_crowded(table.state) else 32
    return f"{seat_emoji(who.number)} {who.number} **{name_of(table, who.seat, longest)}**"


def _names(table: Live, people: Iterable[Box | Player]) -> str:
    return ", ".join(name_of(table, each.seat, _SHORT_NAME) for each in people)
