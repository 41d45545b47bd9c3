"""A cribbage game from the top down: the board, the scores, the play, and rows of cards."""

from functools import cache, lru_cache

from PIL import Image

from bot.render import palette
from bot.render.canvas import Canvas
from bot.render.cards import MEDIUM, Fan, lay_card
from bot.render.chips import chip
from bot.render.colours import CREAM, FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, WHITE
from bot.render.cribbage.board import Course, draw_pegs, wood
from bot.render.cribbage.rows import MARGIN, arrange, draw_line
from bot.render.cribbage.scene import Board, Play, Scene
from bot.render.furniture import RAIL, banner, lengthened, table
from bot.render.seats import seat_colour
from bot.render.sketch import WIDTH, fitted

_SCORES, _BANNER, _PLAY = 72, 92, 244
_PILE_LEFT, _PILE_RIGHT = 190, WIDTH - 200


def draw(scene: Scene) -> bytes:
    board = scene.board
    lines = arrange(scene.rows, alone=board is None and scene.play is None)
    below = sum(line.height for line in lines) + _PLAY * bool(scene.play) + _BANNER * bool(scene.banner)
    below = max(below + _SCORES * bool(board), 112) + 2 * RAIL + 16
    background = _background(below, Course.of(board) if board else None)
    canvas, top = Canvas(background), background.height - below + RAIL + 10
    if board:
        draw_pegs(canvas, board)
        _scores(canvas, board, scene.turn, top + 30)
        top += _SCORES
    if scene.banner:
        banner(canvas, top + 42, scene.banner)
        top += _BANNER
    if scene.play:
        _play(canvas, scene.play, top)
        top += _PLAY
    for line in lines:
        draw_line(canvas, line, top)
        top += line.height
    return canvas.png()


@cache
def _felt() -> Image.Image:
    return palette.reduced(table(160).finish())


@lru_cache(maxsize=16)
def _background(felt_height: int, course: Course | None) -> Image.Image:
    felt = lengthened(_felt(), 80, felt_height)
    if course is None:
        return felt
    board = wood(course)
    whole = board.crop((0, 0, WIDTH, board.height + felt_height))
    whole.paste(felt, (0, board.height))
    return whole


def _scores(canvas: Canvas, board: Board, turn: int | None, y: int) -> None:
    width = (WIDTH - 2 * MARGIN + 12) / len(board.tracks)
    for column, track in enumerate(board.tracks):
        left = MARGIN + column * width
        right, moving = left + width - 12, turn in track.seats
        canvas.panel((left, y - 31, right, y + 31), FELT_DARK, 30, GOLD if moving else None)
        for seat in track.seats:
            canvas.paste(chip(seat, 50, FELT_DARK, ringed=seat == turn), left + 7, y - 25)
            left += 52
        if board.show_scores:
            score = str(min(track.front, board.target))
            canvas.text(left + 18, y, score, 56, WHITE, FELT_DARK, "l", "Black")
        if moving and right - left > 230:
            canvas.text(right - 20, y, "to play", 28, GOLD, FELT_DARK, "r")


def _play(canvas: Canvas, play: Play, top: int) -> None:
    y, cards = top + 22, top + 50
    canvas.text(MARGIN + MEDIUM.width / 2, y, "Starter" if play.starter else "Deck", 32, CREAM)
    lay_card(canvas, play.starter, MEDIUM, MARGIN, cards)
    _crib(canvas, play, y, cards)
    canvas.panel((_PILE_LEFT - 12, top, _PILE_RIGHT + 12, top + _PLAY - 4), FELT_DARK, 16)
    if play.count is not None:
        left = _PILE_LEFT + canvas.text(_PILE_LEFT, y + 3, "Count ", 32, CREAM, FELT_DARK, "l")
        canvas.text(left + 4, y + 3, str(play.count), 48, GOLD, FELT_DARK, "l", "Black")
    elif not play.pile:
        middle = (_PILE_LEFT + _PILE_RIGHT) / 2
        canvas.text(middle, top + _PLAY / 2, "CRIBBAGE", 72, FELT, FELT_DARK, weight="Black")
    if play.deal:
        canvas.text(_PILE_RIGHT, y + 3, *fitted(play.deal, 300, 28), CREAM, FELT_DARK, "r")
    fan = Fan.fit(len(play.pile), _PILE_RIGHT - _PILE_LEFT, MEDIUM)
    for played, (x, at) in zip(play.pile, fan.places(_PILE_LEFT, cards), strict=True):
        lay_card(canvas, played.card, fan.size, x, at, dimmed=played.spent)
        bottom = at + fan.size.height
        canvas.panel((x, bottom - 4, x + fan.size.width, bottom + 10), seat_colour(played.seat), 5, on=INK)


def _crib(canvas: Canvas, play: Play, y: int, top: int) -> None:
    right = WIDTH - MARGIN
    left = right - MEDIUM.width - 18
    if play.dealer is None:
        canvas.text((left + right) / 2, y, "Crib", 32, CREAM)
    else:
        canvas.paste(chip(play.dealer), left + 8, y - 22)
        canvas.text(left + 60, y, "Crib", 32, CREAM, FELT, "l")
    if not play.crib:
        canvas.panel((left + 9, top, right - 9, top + MEDIUM.height), None, 12, FELT_LIGHT)
    for nth in range(play.crib):
        lay_card(canvas, None, MEDIUM, left + nth * 6, top)
    if play.dealer is not None:
        canvas.tag((left + right) / 2, top + MEDIUM.height - 4, "Dealer", 28, INK, WHITE)
