"""Settings as data, so that commands, panels and help all read one catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.games.money import Cents, money, parse_amount
from bot.games.refusal import Refusal, quoted

_YES_OR_NO = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class Option:
    name: str
    """The field that it sets."""
    about: str

    def parse(self, typed: str) -> Any:
        raise NotImplementedError

    def show(self, value: Any) -> str:
        return str(value)

    def examples(self) -> list[str]:
        raise NotImplementedError


@dataclass(frozen=True)
class Choice(Option):
    values: Mapping[str, Any]
    """What people type, and the JSON value that each stands for."""

    def parse(self, typed: str) -> Any:
        for word, value in self.values.items():
            if word.casefold() == typed.strip().casefold():
                return value
        raise Refusal(f"{quoted(typed)} is not one of {', '.join(self.values)}.")

    def show(self, value: Any) -> str:
        return next((word for word, known in self.values.items() if known == value), str(value))

    def examples(self) -> list[str]:
        return list(self.values)


@dataclass(frozen=True)
class Switch(Option):
    def parse(self, typed: str) -> bool:
        if (value := _YES_OR_NO.get(typed.strip().casefold())) is None:
            raise Refusal(f"{quoted(typed)} is neither on nor off.")
        return value

    def show(self, value: Any) -> str:
        return "on" if value else "off"

    def examples(self) -> list[str]:
        return ["on", "off"]


@dataclass(frozen=True)
class Whole(Option):
    least: int
    most: int
    unit: str = ""

    def parse(self, typed: str) -> int:
        digits = typed.strip().casefold().removesuffix(self.unit.strip()).strip()
        if not (digits.isdecimal() and len(digits) < 12 and self.least <= int(digits) <= self.most):
            raise Refusal(f"{quoted(typed)} is not a whole number from {self.least} to {self.most}.")
        return int(digits)

    def show(self, value: Any) -> str:
        return f"{value}{self.unit}"

    def examples(self) -> list[str]:
        return [str(self.least), str(self.most)]


@dataclass(frozen=True)
class Money(Option):
    least: Cents
    most: Cents

    def parse(self, typed: str) -> Cents:
        amount = parse_amount(typed)
        if amount.kind != "exact" or not self.least <= amount.cents <= self.most:
            raise Refusal(f"{quoted(typed)} is not an amount from {money(self.least)} to {money(self.most)}.")
        return amount.cents

    def show(self, value: Any) -> str:
        return "the rules' own" if value is None else money(value)

    def examples(self) -> list[str]:
        return [money(self.least), money(self.most)]
