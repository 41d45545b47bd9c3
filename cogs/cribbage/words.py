"""Tells the game in words. `names` has one entry for each place, safe to put in a message."""

from collections.abc import Sequence
from itertools import groupby

from bot.games.cards import labels
from bot.games.cribbage.flow import true_score
from bot.games.cribbage.moves import cards_wanted
from bot.games.cribbage.scoring import count_of
from bot.games.cribbage.settings import ADJUSTABLE
from bot.games.cribbage.state import Beat, Match, Outcome
from bot.games.cribbage.turns import Ask
from bot.games.cribbage.variant import DOUBLE_SKUNK_GAP
from bot.games.money import money, signed
from bot.render.seats import seat_emoji
from cogs.cribbage.moment import Moment

Names = Sequence[str]

_BEATS_BETWEEN_PEOPLE = 6
_SHORT_BEATS = {
    "head start": "takes the non-dealer's start",
    "heels": "takes two for his heels",
    "pass": "says go",
    "go": "takes the go",
    "last card": "has the last card",
    "muggins": "calls muggins",
    "scan": "calls muggins for scanning",
}
NAMING: dict[Ask, str] = {
    "name hal": "HAL's hand",
    "name hand": "your hand",
    "name starter": "the starter",
    "name play": "the card that you play",
    "name rest": "the rest of your hand",
    "name crib": "your throw to the crib",
}


def badge(place: int) -> str:
    return seat_emoji(place + 1)


def standings(moment: Moment, names: Names) -> str:
    match, lines = moment.match, []
    for side, pegs in enumerate(moment.pegs):
        places = range(side, len(names), match.variant.sides)
        who = [f"{badge(place)} {names[place]}{_role(match, place)}" for place in places]
        lines.append(" and ".join(who) + f": **{pegs.front}**" * (match.settings.score_box == "yes"))
    return "\n".join(lines)


def middle(moment: Moment) -> str:
    if moment.starter is None:
        return ""
    starter = f"Starter **{moment.starter.label}**"
    if moment.shows or moment.outcome:
        return starter
    return f"{starter} · Count **{moment.count}**" + f": {labels(moment.pile)}" * bool(moment.pile)


def story(moment: Moment, names: Names) -> str:
    """Everything since the last move by a person; between people, a little more."""
    match, log = moment.match, moment.log
    # Cards from an earlier shuffle are not named: they may be in somebody's hand now.
    if not match.solo and moment.starter is None and match.recap:
        return "Last deal: " + ", ".join(f"{badge(b.place)} {b.kind} **+{b.points}**" for b in match.recap)
    since = min(match.current.fresh, len(log) - 1)
    if not match.solo:
        since = min(since, len(log) - _BEATS_BETWEEN_PEOPLE)
    if moment.shows:
        since = min(since, log.index(moment.shows[0]))
    beats = [beat for beat in log[max(since, 0) :] if beat.kind != "starter"]
    lines = []
    for is_cut, run in groupby(beats, key=lambda beat: beat.kind == "cut"):
        if is_cut:
            ranks = (f"{badge(beat.place)} {beat.cards[0].rank_label}" for beat in run)
            lines.append(f"Cut for deal: {', '.join(ranks)}")
        else:
            lines += [told(match, beat, names) for beat in run]
    return "\n".join(lines)


def told(match: Match, beat: Beat, names: Names) -> str:
    who = f"{badge(beat.place)} {names[beat.place]}"
    if beat.kind == "heels" and not beat.points:
        return f"{who} is within the jack limit, and takes nothing for the jack"
    if beat.kind in _SHORT_BEATS:
        return f"{who} {_SHORT_BEATS[beat.kind]}" + f" **+{beat.points}**" * bool(beat.points)
    if beat.kind == "play":
        line = f"{who} plays {beat.cards[-1].label} ({count_of(beat.cards)})"
    else:
        line = f"{who}, {beat.kind} {labels(beat.cards[:-1])}"
    if beat.points is None:
        return line
    score = true_score(match, beat)
    if match.settings.points_box == "yes" and (score.parts or beat.kind != "play"):
        line += f": {score.spoken}"
    if beat.claimed not in (None, score.points):
        line += f" (claimed {beat.claimed}, worth {score.points})"
    return line + f" **+{beat.points}**" * (beat.points > 0 or beat.kind != "play")


def prompt(moment: Moment, names: Names, viewer: int | None) -> str:
    """What the game is waiting for, said to `viewer` if it is waiting for them."""
    match, asked = moment.match, moment.asks
    if match.paused:
        return "**Paused.** The clock is stopped until everyone presses Resume."
    if viewer in asked:
        return f"**{_instruction(match, asked[viewer], names, viewer)}**"
    if not asked or (ask := next(iter(asked.values()))) in ("next", "deal"):
        return ""
    *others, last = (names[place] for place in asked)
    return f"Waiting for {' and '.join(filter(None, [', '.join(others), last]))} to {ask}."


def banner(moment: Moment) -> str:
    match, outcome = moment.match, moment.outcome
    if outcome is None or outcome.winner is None or match.settings.sound == "no":
        return ""
    sides = ("You win", "HAL wins", "HAL wins") if match.solo else ("Red wins", "Blue wins", "Green wins")
    return " ".join(f"{part}!" for part in (sides[outcome.winner], _skunk(match, outcome)) if part)


def result(match: Match, outcome: Outcome, names: Names) -> str:
    by = "" if outcome.by is None else names[outcome.by]
    reason = {
        "won": "",
        "resigned": f"{by} resigned. ",
        "timed-out": f"{by} ran out of time. ",
        "called-off": "The game was called off.",
        "declined": f"{by} declined.",
        "expired": "Nobody took up the game in time.",
    }[outcome.how]
    if outcome.winner is None:
        return reason + " Stakes were returned." * bool(match.stake)
    winners = names[outcome.winner :: match.variant.sides]
    scores = match.scores[outcome.winner :] + match.scores[: outcome.winner]
    verb = "wins" if len(winners) == 1 else "win"
    margin = f", {' to '.join(map(str, scores))}" if outcome.how == "won" else ""
    line = f"{reason}**{' and '.join(winners)} {verb}{margin}.**"
    if skunk := _skunk(match, outcome):
        line += f" {skunk}: the game is worth {outcome.multiple}x."
    paid = [
        f"{names[match.place_of(seat)]} {signed(net)}, bankroll {money(outcome.bankrolls[seat])}"
        for seat, net in outcome.nets.items()
    ]
    return "\n".join([line, *paid])


def terms(match: Match) -> str:
    """What hangs on the game, and every rule that is not the usual one."""
    parts = []
    if not match.ranked:
        parts.append("Practice: no stake, no leaderboard")
    elif match.invited is not None:
        parts.append("Rated" if match.rated else "Unrated: not cut for deal")
    if match.stake:
        parts.append(f"Stake {money(match.stake)}" + f" ({money(match.held)} held)" * (not match.outcome))
    # The title and the standings give the first three. A challenge spells the bonus out, and the
    # adjustable settings show themselves once play has begun.
    skip = ("level", "game", "deal", *(ADJUSTABLE if match.deal else ("bonus",)))
    changed = match.settings.changed.items()
    return " · ".join(
        [*parts, *(f"{name.replace('_', ' ')} {value}" for name, value in changed if name not in skip)]
    )


def bonus(match: Match) -> str:
    return {"double-skunk": "Skunk 2x, double skunk 4x", "skunk": "Skunk 2x", "none": "No skunk bonus"}[
        match.settings.bonus
    ]


def clock(match: Match) -> str:
    house = match.house
    count, unit = (house.move_minutes, "minute") if match.clock == "live" else (house.slow_move_hours, "hour")
    return f"{count} {unit}{'s' * (count > 1)}"


def _role(match: Match, place: int) -> str:
    roles = [match.settings.level] * (place not in match.people) + ["dealer"] * (
        place == match.current.dealer
    )
    return f" ({', '.join(roles)})" if roles else ""


def _instruction(match: Match, ask: Ask, names: Names, viewer: int) -> str:
    deal = match.current
    if ask == "throw":
        crib = "your own" if deal.dealer == viewer else f"{names[deal.dealer]}'s"
        if chosen := deal.chosen[viewer]:
            return f"Throw {labels(chosen)} into {crib} crib, or choose again."
        return f"Choose {'two cards' if match.variant.thrown == 2 else 'a card'} for {crib} crib, then Throw."
    if ask == "claim":
        kind = deal.log[-1].kind
        return "Claim your points for " + (
            "that card. A go is pegged for you." if kind == "play" else f"your {kind}."
        )
    if ask in ("next", "deal"):
        return "Press Next to go on." if ask == "next" else "The deal is over."
    if chosen := deal.chosen[viewer]:
        return f"Confirm {labels(chosen)}, or choose another card."
    if ask == "play":
        return "Your turn: play a card." if deal.pegging.pile else "Your lead."
    wanted = cards_wanted(match, ask)
    return f"Name {NAMING[ask]}" + f": {wanted} cards" * (wanted > 1) + "."


def _skunk(match: Match, outcome: Outcome) -> str:
    if outcome.multiple < 2:
        return ""
    return "Double skunk" if max(match.losing_margins.values()) > DOUBLE_SKUNK_GAP else "Skunk"
