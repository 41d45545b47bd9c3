"""Plays a game's rules with no database or Discord, holding them to the runtime's contract at each step."""

import json
from collections import Counter, defaultdict
from functools import cache

from pydantic import TypeAdapter

from bot.games.money import dollars
from bot.games.table import Context, Purse, Timeout
from tests.support.chance import Rigged

_adapter = cache(TypeAdapter)
_SPENT = float("inf")


class Felt:
    def __init__(self, game, house=None, chance=None, bankroll=None, check_storage=True):
        self.game = game
        self.house = house or game.house_type()
        self.chance = chance or Rigged()
        self.start = dollars(1000) if bankroll is None else bankroll
        self.check_storage = check_storage
        self.state = game.open(self.house, None)
        self.bankrolls = defaultdict(lambda: self.start)
        self.transfer_room = defaultdict(lambda: dollars(500))
        self.open_stakes = Counter()
        self.waits = {}
        self.steps = []

    def do(self, action, seat=1, *, manager=False, guests=()):
        seats = {*self.game.seated(self.state), seat, *guests} - {None}
        context = Context(
            house=self.house,
            chance=self.chance,
            actor=seat,
            purses={each: Purse(self.bankrolls[each], self.transfer_room[each]) for each in seats},
            guests=tuple(guests),
            is_manager=manager,
            opening=not self.steps,
            waits={key: left for key, left in self.waits.items() if left != _SPENT},
        )
        step = self.game.apply(self.state, action, context)
        self.state = step.state
        self.steps.append(step)
        self.waits = {t.key: self.waits.get(t.key, t.seconds) for t in self.game.timers(self.state)}
        self._check(step)
        return step

    def wait(self, seconds):
        """Let time pass, firing each deadline as it comes."""
        while self.waits and (due := min(self.waits.values())) <= seconds:
            key = min(self.waits, key=self.waits.get)
            seconds -= due
            self.waits = {other: left - due for other, left in self.waits.items() if other != key}
            if next(timer for timer in self.game.timers(self.state) if timer.key == key).fires:
                self.do(Timeout(key), None)
            else:
                self.waits[key] = _SPENT
        self.waits = {key: left - seconds for key, left in self.waits.items()}

    def net(self, seat=1):
        """What the seat has won, counting money on the table as still its own."""
        staked = sum(cents for (owner, _), cents in self.open_stakes.items() if owner == seat)
        return self.bankrolls[seat] + staked - self.start

    def events(self, kind):
        return [event for step in self.steps for event in step.events if event.kind == kind]

    def _check(self, step):
        for entry in step.entries:
            assert type(entry.cents) is int and type(entry.held) is int
            self.bankrolls[entry.seat] += entry.cents
            self.open_stakes[entry.seat, entry.stake_id] += entry.held
            assert self.bankrolls[entry.seat] >= 0
            assert self.open_stakes[entry.seat, entry.stake_id] >= 0
        self.open_stakes = +self.open_stakes
        assert dict(self.open_stakes) == dict(self.game.stakes(self.state))
        assert {seat for seat, _ in self.open_stakes} <= set(self.game.seated(self.state))
        if self.game.is_closed(self.state):
            assert not self.open_stakes and not self.waits
        if self.check_storage:
            adapter = _adapter(self.game.state_type)
            assert adapter.validate_json(adapter.dump_json(self.state)) == self.state
            json.dumps([dict(record.data) for record in (*step.events, *step.jobs)])
