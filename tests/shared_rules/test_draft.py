from dataclasses import FrozenInstanceError, replace

import pytest

from bot.games.blackjack.rules import Rules
from bot.games.blackjack.state import Hand
from bot.games.cribbage.house import House
from bot.games.cribbage.state import Match
from bot.games.draft import altered
from bot.games.refusal import Refusal
from bot.games.table import Step
from tests.runtime.over_under import Round


@pytest.mark.parametrize(
    ("record", "changes"),
    [
        (Match(House(), seats=(1, None)), {"decision": 3, "paused": True}),
        (Hand("1.1", 200), {}),
        (Rules(), {"decks": 2}),
        (Step(None), {"receipt": "Done."}),
        (Round(), {"number": 2}),
    ],
    ids=lambda each: type(each).__name__,
)
def test_an_altered_record_is_the_frozen_copy_that_replace_makes(record, changes):
    before, copy = repr(record), altered(record, **changes)
    assert copy == replace(record, **changes) and type(copy) is type(record) and repr(record) == before
    with pytest.raises(FrozenInstanceError):
        setattr(copy, next(iter(changes), "bet"), 0)


def test_altering_keeps_a_records_own_checks_and_invents_no_field():
    with pytest.raises(Refusal):
        altered(Rules(), decks=99)
    with pytest.raises(AttributeError):
        altered(Hand("1.1", 200), stake=1)
