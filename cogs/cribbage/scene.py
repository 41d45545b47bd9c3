"""Chooses what the picture shows. Only the viewer's own hand is ever put in it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.cards import labels
from bot.games.cribbage.dealing import deal_label
from bot.games.cribbage.state import Beat, Match
from bot.games.cribbage.variant import DOUBLE_SKUNK_GAP, SKUNK_GAP
from bot.render.cribbage import Board, Play, Played, Row, Scene, Track
from cogs.cribbage.moment import Moment
from cogs.cribbage.words import banner


def table_scene(moment: Moment, viewer: int | None) -> Scene:
    match = moment.match
    if moment.shows:
        return replace(show_scene(match, moment.shows), board=_board(moment), banner=banner(moment))
    turn = next((place + 1 for place, ask in moment.asks.items() if ask in ("play", "name play")), None)
    return Scene(_board(moment), _middle(moment), _hand(moment, viewer), turn, banner(moment))


def hand_scene(moment: Moment, viewer: int) -> Scene:
    if moment.shows:
        return show_scene(moment.match, moment.shows)
    # A redraw shuts an open menu, so until the starter is cut nothing here may depend on what others throw.
    return Scene(play=_middle(moment) if moment.starter else None, rows=_hand(moment, viewer))


def show_scene(match: Match, shows: Sequence[Beat]) -> Scene:
    return Scene(rows=tuple(_shown(match, beat) for beat in shows))


def _board(moment: Moment) -> Board:
    variant = moment.match.variant
    tracks = tuple(
        Track(tuple(place + 1 for place in range(side, variant.players, variant.sides)), *pegs)
        for side, pegs in enumerate(moment.pegs)
    )
    gaps = {"double-skunk": (DOUBLE_SKUNK_GAP, SKUNK_GAP), "skunk": (SKUNK_GAP,), "none": ()}[variant.bonus]
    lines = tuple(hole for gap in gaps if (hole := variant.target - gap - 1) > 0)
    return Board(tracks, variant.target, lines, moment.match.settings.score_box == "yes")


def _middle(moment: Moment) -> Play:
    deal, live = moment.match.current, moment.pile
    pile = tuple(Played(beat.cards[-1], beat.place + 1, beat.cards[-1] not in live) for beat in moment.plays)
    count = moment.count if moment.starter else None
    return Play(moment.starter, pile, count, deal.dealer + 1, len(deal.crib), deal_label(moment.match) or "")


def _hand(moment: Moment, viewer: int | None) -> tuple[Row, ...]:
    if viewer is None or not (held := moment.held(viewer)):
        return ()
    deal = moment.match.current
    too_high = set(held) - set(deal.pegging.legal(held)) if moment.asks.get(viewer) == "play" else set()
    chosen = frozenset(deal.chosen[viewer])
    return (Row("Your hand", held, viewer + 1, raised=chosen, dimmed=frozenset(too_high)),)


def _shown(match: Match, beat: Beat) -> Row:
    label = "Crib" if beat.kind == "crib" else "Hand" if beat.place in match.people else "HAL"
    note = "?" if beat.points is None else str(beat.points)
    return Row(label, beat.cards[:-1], beat.place + 1, note, starter=beat.cards[-1])


def described(scene: Scene) -> str:
    """Alt text. It is made from the scene alone, so it can give away nothing that the picture hides."""
    parts = [scene.banner.removesuffix("!")]
    if board := scene.board:
        fronts = ", ".join(str(track.front) for track in board.tracks)
        parts.append(f"A crib board of {board.target} holes" + f", with pegs at {fronts}" * board.show_scores)
    if (play := scene.play) and play.starter:
        pile = labels(each.card for each in play.pile if not each.spent)
        parts.append(f"Starter {play.starter.label}, count {play.count}" + f": {pile}" * bool(pile))
    for row in scene.rows:
        whose = f" (seat {row.seat})" if row.seat else ""
        points = f", scoring {row.note}" if row.note.isdecimal() else ""
        parts.append(f"{row.label}{whose}: {labels(card for card in row.cards if card)}{points}")
    return ". ".join(filter(None, parts)) or "The deck, face down"
