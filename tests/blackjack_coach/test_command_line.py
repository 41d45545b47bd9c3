import json
import shlex
import sys

import pytest
from PIL import Image

from bot.cli.app import run
from tests.blackjack_coach.brute_force import BruteForce
from tests.blackjack_coach.reference import published


@pytest.fixture
def pitboss(monkeypatch, capsys):
    def call(line):
        monkeypatch.setattr(sys, "argv", ["pitboss", "blackjack", *shlex.split(line)])
        with pytest.raises(SystemExit) as stopped:
            run()
        return stopped.value.code or 0, *capsys.readouterr()

    return call


@pytest.mark.parametrize("hand", ["T 6", "k,6", " 10  6 ", "Q6", "10♠ 6h"])
def test_analyze_prints_each_value_and_the_best_play(pitboss, hand):
    code, out, _ = pitboss(f"analyze '{hand}' --up t --json")
    assert code == 0
    assert json.loads(out) == pytest.approx({**published("T 6", "T"), "split": None, "best": "hit"})


def test_analyze_takes_the_unseen_cards_and_the_soft_17_rule(pitboss):
    _, out, _ = pitboss("analyze 'T 2 4' --up A --soft17 hit --unseen 2,1,1,1,1,3,1,1,1,4 --json")
    expected = BruteForce(1, hits_soft_17=True).plays((2, 4, 10), (2, 1, 1, 1, 1, 3, 1, 1, 1, 4))
    best = max(expected, key=expected.get)
    assert json.loads(out) == pytest.approx({**expected, "double": None, "split": None, "best": best})


def test_analyze_in_text_marks_the_best_play_and_the_charts(pitboss):
    lines = pitboss("analyze 'T 4 2' --up T")[1].splitlines()
    assert [line.split() for line in lines[1:]] == [
        ["stand", "-0.541189", "best"],
        ["hit", "-0.541323", "chart"],
    ]


def test_simulate_plays_the_rules_given_and_writes_a_chart(pitboss, tmp_path):
    line = (
        f"simulate --rounds 2000000 --shuffle-at 0 --natural 6:5 --seed 1 --chart {tmp_path}/run.png --json"
    )
    result = json.loads(pitboss(line)[1])
    assert result["rounds"] == 2_000_000 and result["seconds"] > 0
    assert abs(result["edge"] - 0.01816574) < 3 * result["standard_error"] < 0.0025
    assert Image.open(tmp_path / "run.png").format == "PNG"


def test_a_spread_brings_index_plays_and_an_edge_for_each_count(pitboss):
    out = pitboss("simulate --rounds 100000 --spread 1-5 --bet 25")[1]
    assert "$125 at +5 or more, playing the chart with Hi-Lo index plays" in out
    assert "for $2,500" in out and "\n        +3" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("analyze T --up 6", "two cards"),
        ("analyze 16 --up 6", "`16`"),
        ("analyze 'T X' --up 6", "`X`"),
        ("analyze 'T 1' --up 6", "`1`"),
        ("analyze 'T 9 5' --up 6", "bust"),
        ("analyze 'T 6' --up '6 6'", "one card"),
        ("analyze 'T 6' --up 6 --decks 0", "decks"),
        ("analyze 'T 6' --up 6 --decks 9", "decks"),
        ("analyze 'T 6' --up 6 --soft17 maybe", "soft17"),
        ("analyze 'A A A A' --up A --decks 1", "4 aces"),
        ("analyze 'T 6' --up 6 --unseen 1,2,3", "ten counts"),
        ("analyze 'T 6' --up 6 --unseen 4,4,4,4,,4,4,4,4,4,16", "unseen cards"),
        ("analyze 'T 6' --up 6 --unseen 4,4,4,4,-1,4,4,4,4,16", "`-1`"),
        ("analyze 'T 6' --up 6 --unseen 4,4,4,4,4,4,4,4,4,99999999999999999999", "128 10s"),
        ("analyze 'T 6' --up 6 --decks 1 --unseen 4,4,4,4,4,4,4,4,4,15", "4 6s"),
        ("analyze 'T 6' --up 6 --unseen 0,0,0,0,0,0,0,0,0,0", "run out"),
        ("analyze '8 8' --up 6 --unseen 0,0,0,0,0,0,0,0,0,4", "run out"),
        ("analyze 'T 6' --up T --unseen 20,0,0,0,0,0,0,0,0,0", "natural"),
        ("simulate --rounds 0", "rounds"),
        ("simulate --rounds 1000000000000", "rounds"),
        ("simulate --shuffle-at 1", "shuffle-at"),
        ("simulate --shuffle-at nan", "shuffle-at"),
        ("simulate --shuffle-at -0.001", "shuffle-at"),
        ("simulate --seed -1", "seed"),
        ("simulate --bet half", "dollars"),
        ("simulate --bet 0", "bet"),
        ("simulate --spread 1-8 --bankroll 50", "top bet"),
        ("simulate --chart /no/such/folder/run.png", "folder"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(pitboss, line, cause):
    code, out, error = pitboss(f"{line} --json")
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error
