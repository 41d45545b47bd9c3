"""Dice and cards that a test chooses."""

import random
from collections import deque

from bot.games.cards import parse_cards


class Rigged:
    """Plays the queued throws and shuffles first, then seeded random ones."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.throws = deque()
        self.stacks = deque()
        self.rolls = self.shuffles = self.retired = 0

    def dice(self, *throws):
        """Queue throws, each a pair of dice or a total. A total is thrown the easy way where it has one."""
        for throw in throws:
            self.throws.append(throw if isinstance(throw, tuple) else (max(1, throw - 6), min(6, throw - 1)))
        return self

    def cards(self, *stacks):
        """Queue shuffles, each named by the cards that come out on top: "AS TD 5H"."""
        self.stacks.extend(parse_cards(stack) for stack in stacks)
        return self

    def roll(self):
        self.rolls += 1
        if self.throws:
            return self.throws.popleft()
        return self.random.randint(1, 6), self.random.randint(1, 6)

    def shuffle(self, cards):
        self.shuffles += 1
        rest = list(cards)
        self.random.shuffle(rest)
        top = [rest.pop(rest.index(card)) for card in (self.stacks.popleft() if self.stacks else ())]
        return top + rest

    def retire_seed(self):
        self.retired += 1
