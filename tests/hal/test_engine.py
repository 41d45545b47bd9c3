import io
import json
import shlex
import subprocess
import sys

import pytest

from bot.analysis.cribbage.engine import answer, answers
from bot.analysis.cribbage.match import interval, play_match, player_named
from bot.analysis.cribbage.referee import play_deal, play_game
from bot.games.cards import parse_cards
from bot.games.cribbage.variant import Variant
from bot.games.refusal import Refusal

THROW = {"op": "throw", "hand": ["5H", "5D", "JS", "KC", "2C", "3D"], "dealer": True, "scores": [0, 0]}
PLAY = {
    "op": "play",
    "hand": ["5D", "JS", "KC"],
    "thrown": ["2C", "3D"],
    "starter": "7C",
    "dealer": True,
    "scores": [2, 0],
    "played": ["TH", "5H", "4S"],
    "mine": ["5H"],
}
PITBOSS = [sys.executable, "-c", "from bot.cli import main; main()", "cribbage"]


def pitboss(*arguments, given=""):
    return subprocess.run([*PITBOSS, *arguments], input=given, capture_output=True, text=True, check=False)


def program(source):
    return shlex.join([sys.executable, "-u", "-c", source])


def test_the_engine_answers_each_line_and_carries_on_after_a_bad_one():
    done = pitboss("engine", "--level", "expert", given=f"{json.dumps(THROW)}\n{{oops\n\n{json.dumps(PLAY)}")
    throw, error, play = map(json.loads, done.stdout.splitlines())
    assert (throw, list(error), done.returncode) == ({"cards": ["2C", "3D"]}, ["error"], 0)
    assert play["cards"] in (["KC"], ["JS"])


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ([], "JSON object"),
        ({**THROW, "op": ["throw"]}, "`op`"),
        ({**THROW, "hand": "5H"}, "`hand` must be a list"),
        ({**THROW, "hand": ["5H", "5D", "JS", "KC", "2C", "1X"]}, "can't read"),
        ({**THROW, "hand": ["5H", "5D", "JS", "KC", "2C", "5H"]}, "twice"),
        ({**THROW, "hand": ["5H"]}, "6 cards, not 1"),
        ({**THROW, "dealer": "yes"}, "true or false"),
        ({**THROW, "scores": [121, 0]}, "0 to 120"),
        ({**THROW, "scores": [0, -1]}, "0 to 120"),
        ({**THROW, "scores": [True, 0.5]}, "whole numbers"),
        ({**THROW, "scores": [0]}, "2 numbers"),
        ({**THROW, "rules": {"game": "seven-card"}}, "six-card, five-card"),
        ({**THROW, "rules": {"jack_limit": 11}}, "0 to 10"),
        ({**THROW, "rules": {"muggins": True}}, "not one of the rules"),
        ({**THROW, "rules": {"game": "five-card"}, "scores": [61, 0]}, "0 to 60"),
        ({**PLAY, "starter": None}, "`starter`"),
        ({**PLAY, "starter": "5H"}, "twice"),
        ({**PLAY, "mine": ["9H"]}, "`mine`"),
        ({**PLAY, "thrown": ["2C"]}, "`thrown`"),
        ({**PLAY, "hand": ["5D"]}, "come to 4"),
        ({**PLAY, "dealer": False}, "out of turn"),
        ({**PLAY, "played": ["TH", "5H"]}, "not this hand's turn"),
        ({**PLAY, "played": ["TH", "5H", "QS", "AS"]}, "earlier go"),
        ({**PLAY, "played": ["AH", "5H", "AS", "AD", "AC", "2S"]}, "out of turn"),
    ],
)
def test_an_impossible_request_gets_an_error_that_names_the_cause(request_, reason):
    assert reason in answer("intermediate", json.dumps(request_).encode())["error"]


def test_a_score_written_with_a_point_is_still_a_whole_number():
    assert "cards" in answer("greedy", json.dumps({**THROW, "scores": [2.0, 0.0]}).encode())


def test_binary_deep_and_endless_lines_each_get_one_error():
    lines = [
        b"\xff\xfe\x00",
        b"[" * 50_000,
        b"x" * 200_000,
        b"\xef\xbb\xbf" + json.dumps(THROW).encode() + b"\r",
    ]
    assert [next(iter(each)) for each in answers("greedy", io.BytesIO(b"\n".join(lines)))] == [
        *["error"] * 3,
        "cards",
    ]


def test_three_players_are_told_apart_by_places():
    request = {
        **PLAY,
        "hand": ["5D", "JS", "KC", "9C"],
        "thrown": ["2C"],
        "scores": [0, 0, 0],
        "rules": {"players": 3},
        "played": ["4S", "6H"],
        "mine": [],
    }
    assert "`places`" in answer("greedy", json.dumps(request).encode())["error"]
    assert answer("greedy", json.dumps({**request, "places": [1, 2]}).encode()) == {"cards": ["5D"]}


def test_score_prints_a_line_for_each_hand():
    done = pitboss("score", "--crib", "--json", "5H 5D 5S JC 5C", "2h 4h 6h 8h ks")
    assert [json.loads(line)["points"] for line in done.stdout.splitlines()] == [29, 0]


def test_score_refuses_a_repeated_card_in_one_line_and_prints_nothing():
    done = pitboss("score", "5H 5D 5S JC 5C", "5H 5H 5S JC 5C")
    assert (done.returncode, done.stdout, done.stderr) == (2, "", "pitboss: 5♥ appears twice.\n")


def test_a_level_played_through_the_protocol_gets_exactly_the_same_result():
    outside = shlex.join([*PITBOSS, "engine", "--level", "greedy"])
    result = json.loads(pitboss("match", "greedy", outside, "--games", "4", "--json").stdout)
    assert (result["games"], result["win_rate"]) == (4, 0.5)
    assert result["points_per_deal"][0] == result["points_per_deal"][1]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("no-such-cribbage-program", "neither a level"),
        (program("import sys; input(); sys.exit(3)"), "stopped, with exit code 3"),
        (program("import time; time.sleep(60)"), "gave no answer"),
        (program("input(); print('hello')"), "names no cards"),
        (program('input(); print(\'{"cards": ["AS", "AS"]}\')'), "illegal move"),
    ],
    ids=["missing", "dies", "hangs", "babbles", "cheats"],
)
def test_an_outside_player_that_fails_ends_the_match_with_the_reason(command, reason):
    seconds = 0.1 if reason == "gave no answer" else 20
    with (
        pytest.raises(Refusal, match=reason),
        player_named(command, seconds) as a,
        player_named("greedy", 0) as b,
    ):
        play_match(a, b, Variant(), 2, 0)


def test_the_interval_is_wilsons_for_independent_games_and_narrows_when_pairs_split():
    assert interval([[True]] * 81 + [[False]] * 182) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    low, high = interval([[True, False]] * 90 + [[True, True]] * 10)
    assert 0.5 < low < 0.55 < high < 0.6


def first_cards(view):
    return view.hand[-2:] if len(view.hand) > 4 else view.pegging().legal(view.hand)[:1]


@pytest.mark.parametrize(("starter", "scores", "winner"), [("JH", (120, 119), 1), ("KH", (110, 117), 0)])
def test_the_referee_counts_heels_then_pegging_then_the_non_dealer_and_stops_at_the_target(
    starter, scores, winner
):
    # The non-dealer holds 12. The dealer's two pairs would be enough, but are never shown.
    deck = parse_cards(f"6S TS 6H QH 6D TD 6C QD 2S 3S 2D 3D {starter}")
    deal = play_deal([first_cards] * 2, Variant(), deck, 1, scores)
    assert deal.scores[winner] >= 121 > deal.scores[1 - winner]
    assert [
        points.source for points in deal.points if points.place == 1 and points.source in ("hand", "crib")
    ] == []


def test_in_five_card_the_first_non_dealer_takes_three():
    with player_named("greedy", 0) as player:
        first = play_game([player] * 2, Variant("five-card"), "seed")[0]
    assert first.scores[1] == 3 + sum(each.points for each in first.points if each.place == 1)
