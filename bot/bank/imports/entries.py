"""What every format shares: the limits, and how an id and a balance are read."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bot.games.money import Cents, money
from bot.games.refusal import Refusal, quoted
from db.ledger import BANKROLL_CAP_CENTS

MOST_BYTES = 5 * 2**20
MOST_ROWS = 100_000
SPREADSHEET_DIGITS = 15
KEEP_IDS_AS_TEXT = "Export the file again, and format the id column as text before saving it."

_PROBLEMS_SHOWN = 5
# A spreadsheet cuts a number of twelve digits or more down to six.
_ABBREVIATED_FROM = 1e11
_SCIENTIFIC = re.compile(r"[0-9]+([.,][0-9]+)?e[+-]?[0-9]+", re.IGNORECASE)
# As text, as a formula that keeps it text, or as a mention.
_ID = re.compile(r"""(?:'|="|<@!?)?([0-9]{15,19})[">]?""")
_POINT = re.compile(r"([0-9]+|[1-9][0-9]{0,2}([, '’])[0-9]{3}(?:\2[0-9]{3})*|(?=\.[0-9]))(?:\.([0-9]+))?")
_COMMA = re.compile(r"([0-9]+|[1-9][0-9]{0,2}([. '’])[0-9]{3}(?:\2[0-9]{3})*)(?:,([0-9]+))?")


class Sheet(NamedTuple):
    source: str
    balances: dict[int, Cents]
    notes: tuple[str, ...] = ()


class Entry(NamedTuple):
    where: str
    user_id: str
    balance: str
    fault: str | None = None


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"The file is over {MOST_BYTES >> 20} MB. Split it, and import each part.")


def require_few(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"The file has over {MOST_ROWS:,} rows. Split it, and import each part.")


def collect(
    entries: Sequence[Entry], symbol: str = "$", *, decimal_comma: bool = False, exact: bool = False
) -> dict[int, Cents]:
    """The balances, or `Refusal` with the first few faults.

    With `exact` a point is always a decimal point; with `decimal_comma` a comma may be one.
    """
    require_few(len(entries))
    if not entries:
        raise Refusal("The file lists no balances.")
    balances: dict[int, Cents] = {}
    first_seen: dict[int, str] = {}
    problems = []
    for entry in entries:
        try:
            if entry.fault:
                raise Refusal(entry.fault)
            user_id = _user_id(entry.user_id)
            if (first := first_seen.setdefault(user_id, entry.where)) is not entry.where:
                raise Refusal(f"the id {user_id} is repeated from {first.lower()}.")
            balances[user_id] = _cents(entry.balance, symbol, decimal_comma, exact)
        except Refusal as refusal:
            problems.append(f"{entry.where}: {refusal.reason}")
    if problems:
        more = [f"…and {len(problems) - _PROBLEMS_SHOWN:,} more."] * (len(problems) > _PROBLEMS_SHOWN)
        raise Refusal("\n".join(["Nothing was imported.", *problems[:_PROBLEMS_SHOWN], *more]))
    return balances


def cleaned(cell: str) -> str:
    if not cell.isascii():
        cell = "".join(c for c in unicodedata.normalize("NFKC", cell) if unicodedata.category(c) != "Cf")
    return cell.strip()


def _user_id(cell: str) -> int:
    text = cleaned(cell)
    if (match := _ID.fullmatch(text)) and 10**14 <= int(match[1]) < 2**63:
        return int(match[1])
    if not text:
        raise Refusal("the user id is missing.")
    if _SCIENTIFIC.fullmatch(text) or re.fullmatch(r"[0-9]{15,}[.,]0+|[0-9]{1,3}([,. ][0-9]{3}){5,}", text):
        raise Refusal(
            f"the id {quoted(text, 32)} was turned into a number, which loses digits. {KEEP_IDS_AS_TEXT}"
        )
    raise Refusal(f"{quoted(text, 32)} is not a Discord user id, which has 17 to 19 digits.")


def _cents(cell: str, symbol: str, decimal_comma: bool, exact: bool) -> Cents:
    def refuse(why: str) -> Refusal:
        return Refusal(f"the balance {quoted(cell)} {why}.")

    text = cleaned(cell if symbol == "$" else cell.replace(symbol, "")).removeprefix("'")
    text = text.upper().replace("USD", "").replace("US$", "").replace("$", "").strip().removeprefix("+")
    if not text:
        raise Refusal("the balance is missing.")
    if text == "-" and "$" in cell:
        return 0  # As a spreadsheet's accounting format writes it.
    if text.lstrip("-") in ("INF", "INFINITY", "∞"):
        raise refuse("is infinite. Give that member a figure")
    if re.fullmatch(r"[-−–(].*[1-9].*|.*[1-9].*-", text):
        raise refuse("is negative")
    if _SCIENTIFIC.fullmatch(text):
        number = float(text.replace(",", "."))
        if number >= _ABBREVIATED_FROM or round(number, 2) != number:
            raise refuse("is in scientific notation, which can lose digits. Write it out in full")
        return round(number * 100)
    if not exact and re.fullmatch(rf"[1-9][0-9]{{0,2}}[.{',' * decimal_comma}][0-9]{{3}}", text):
        raise refuse("is unclear: its separator could mark cents or thousands. Write it without one")
    match = _POINT.fullmatch(text) or (_COMMA.fullmatch(text) if decimal_comma else None)
    if match is None:
        raise refuse("is not an amount of dollars that I can read. Write it like 1000 or 1,000.50")
    whole, decimals = re.sub("[^0-9]", "", match[1]).lstrip("0"), (match[3] or "").rstrip("0")
    if len(decimals) > 2:
        raise refuse("has a fraction of a cent")
    if len(whole) > 20 or (cents := int(whole + decimals.ljust(2, "0"))) > BANKROLL_CAP_CENTS:
        raise refuse(f"is over the cap of {money(BANKROLL_CAP_CENTS)}")
    return cents
