"""States, house rules and documents, to and from stored JSON."""

import json
from collections import OrderedDict
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from bot.games.table import Game, State

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object) -> str:
    kind: Any = type(value)
    return _adapter(kind).dump_json(value).decode()


def decode(kind: type[T], stored: str) -> T:
    hashable: Any = kind
    value: T = _adapter(hashable).validate_json(stored)
    return value


def decode_state(game: Game[State, Any], version: int, stored: str) -> State:
    if version > game.state_version:
        raise ValueError(f"this {game.name} table was stored by a newer release")
    for older in range(version, game.state_version):
        stored = json.dumps(game.upgrade(json.loads(stored), older))
    return decode(game.state_type, stored)


class WrittenStates:
    """States that were lately encoded, by their text. Reading that text back then needs no parsing."""

    def __init__(self, most: int = 1000) -> None:
        self._most = most
        self._by_text: OrderedDict[str, Any] = OrderedDict()

    def note(self, text: str, state: object) -> None:
        self._by_text[text] = state
        if len(self._by_text) > self._most:
            self._by_text.popitem(last=False)

    def take(self, game: Game[State, Any], version: int, stored: str) -> State:
        state = self._by_text.pop(stored, None)
        is_known = isinstance(state, game.state_type) and version == game.state_version
        return cast(State, state) if is_known else decode_state(game, version, stored)
