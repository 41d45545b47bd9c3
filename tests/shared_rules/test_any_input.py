"""benchmarks/fuzz.py searches the same parsers for longer, and times them."""

import random
from itertools import product

import pytest

from bot.analysis.blackjack.simulator.request import parse_ramp
from bot.bank.proof import read_proof
from bot.games.refusal import Refusal
from tests.support.parsers import EXAMPLES, read_or_refuse

PIECES = [*',;\t|"\n\r $.-0159{}[]:#ek\0\u200e\u0301♥ß²٣ﷺ', "\\ud800", "null", "1e999", " of ", "9" * 5000]


def damaged(example, chance):
    data = bytearray(example.encode())
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([chance.choice(PIECES).encode(), data[at // 2 : at], chance.randbytes(1), b""])
        data[at : at + chance.choice((0, 1, 4))] = piece
    return bytes(data)


@pytest.mark.parametrize("parser", EXAMPLES, ids=lambda parser: parser.__name__)
def test_damaged_input_gives_a_possible_result_or_a_refusal_that_fits_a_message(parser):
    for example in EXAMPLES[parser]:
        parser(example.encode())
    chance = random.Random(1)
    for _ in range(400):
        read_or_refuse(parser, damaged(chance.choice(EXAMPLES[parser]), chance))


@pytest.mark.parametrize("parser", EXAMPLES, ids=lambda parser: parser.__name__)
def test_a_space_or_digit_that_int_rejects_is_read_or_refused_wherever_it_stands(parser):
    for example, odd in product(EXAMPLES[parser], "\x1e²"):
        for at in range(len(example) + 1):
            read_or_refuse(parser, f"{example[:at]}{odd}{example[at:]}".encode())


@pytest.mark.parametrize("space", [" ", "\xa0", "\x1c", "\x1f"])
def test_any_space_may_surround_the_count_that_a_spread_starts_from(space):
    assert parse_ramp(f"0,1,2,4 from{space}-4{space}") == ((0, 1, 2, 4), -4)


@pytest.mark.parametrize(
    ("seeds", "cause"),
    [
        ("{}," * 100_000, "seeds.0.game"),
        ("{}," * 400_000, "over 600,000 values"),
        (" " * 2**25, "over 32 MB"),
    ],
    ids=["faults", "values", "bytes"],
)
def test_a_fairness_file_is_refused_at_its_first_fault_or_before_it_is_parsed(seeds, cause):
    with pytest.raises(Refusal, match=cause):
        read_proof(f'{{"format": "pitboss-fairness", "version": 1, "seeds": [{seeds}{{}}]}}'.encode())
