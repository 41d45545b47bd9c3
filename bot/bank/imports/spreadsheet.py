"""CSV as people save it."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice
from typing import NamedTuple

from bot.bank.imports.entries import (
    KEEP_IDS_AS_TEXT,
    MOST_ROWS,
    SPREADSHEET_DIGITS,
    Entry,
    Sheet,
    cleaned,
    collect,
)
from bot.games.refusal import Refusal, quoted

_DELIMITERS = ",;\t|"
_MOST_ROWS_ABOVE_THE_HEADER = 100
# The first pattern with a match wins, so a sheet with both `user_id` and a row number called `id` is read.
_ID_NAMES = ("(discord)?(user|member|player)id|discordid", "u?id|accountid|snowflake", "user|member|player")
_BALANCE_NAMES = (
    "balance|bankroll",
    "(balance|bankroll)(in)?cents",
    "total(balance)?|networth",
    "(new|current|account|user|member|player)(balance|bankroll)",
    "amount|money|credits|coins|chips|dollars|points|cash|wallet|bank",
)
_DECIMAL_COMMA = re.compile(r"[0-9],[0-9]{1,2}(?![0-9])|[0-9]\.[0-9]{3}\.[0-9]{3}")


class _Layout(NamedTuple):
    delimiter: str
    header_row: int
    header: list[str]
    user_id: int
    balance: int


def read_csv(text: str, symbol: str) -> Sheet:
    layout = _find_layout(text)
    entries = list(islice(_entries(text, layout), MOST_ROWS + 1))
    has_decimal_comma = layout.delimiter != "," and any(_DECIMAL_COMMA.search(e.balance) for e in entries)
    balances = collect(entries, symbol, decimal_comma=has_decimal_comma)
    if _look_rounded(list(balances)):
        raise Refusal(
            f"Nothing was imported. {entries[0].where} and every row after it: the id ends in zeros, "
            f"because a spreadsheet keeps only {SPREADSHEET_DIGITS} digits of a number. {KEEP_IDS_AS_TEXT}"
        )
    return Sheet("CSV", balances)


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Each row, with its number in a spreadsheet."""
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = line = 0
    try:
        for number, cells in enumerate(reader, 1):
            # A quote that is never closed swallows the rows below it without a word.
            if strict and reader.line_num > line + 1 and _holds_a_row(cells, delimiter):
                raise Refusal(f"Nothing was imported. Row {number}: a quotation mark is not closed.")
            line = reader.line_num
            yield number, cells
    except csv.Error:
        if strict:
            raise Refusal(
                f"Nothing was imported. Row {number + 1}: a cell is too long, or a quote is not closed."
            ) from None


def _holds_a_row(cells: list[str], delimiter: str) -> bool:
    lines = (line for cell in cells for line in cell.splitlines()[1:])
    return any(delimiter in line and re.search("[0-9]{15}", line) for line in lines)


def _find_layout(text: str) -> _Layout:
    stated = re.match(r'\s*"?sep=(.)', text, re.IGNORECASE)
    missing = "a header row with a user id column and a balance column"
    for delimiter in (stated[1].strip('"\r') if stated else "") + _DELIMITERS:
        for number, cells in islice(_rows(text, delimiter), _MOST_ROWS_ABOVE_THE_HEADER):
            names = [_name(cell) for cell in cells]
            ids, balances = _columns(names, _ID_NAMES), _columns(names, _BALANCE_NAMES)
            for what, columns in (("user id", ids), ("balance", balances)):
                if ids and balances and len(columns) > 1:
                    places = " and ".join(str(column + 1) for column in columns[:2])
                    raise Refusal(f"Row {number}: columns {places} could both be the {what}. Remove one.")
            if ids and balances:
                if names[balances[0]].endswith("cents"):
                    raise Refusal(
                        f"Row {number}: {quoted(cells[balances[0]])} is in cents. An import is in "
                        "dollars, so divide that column by 100, and call it `balance`."
                    )
                return _Layout(delimiter, number, cells, ids[0], balances[0])
            if ids or balances:
                missing = f"a {'balance' if ids else 'user id'} column in row {number}"
    raise Refusal(f"I can't find {missing}. The header should read like `user_id,balance`, in dollars.")


def _name(cell: str) -> str:
    letters = re.sub("[^a-z0-9]", "", cleaned(cell).casefold())
    return re.sub("(?<=.)(in)?(dollars|usd)$", "", letters)


def _columns(names: list[str], patterns: Sequence[str]) -> list[int]:
    matches = ([place for place, name in enumerate(names) if re.fullmatch(each, name)] for each in patterns)
    return next(filter(None, matches), [])


def _entries(text: str, layout: _Layout) -> Iterator[Entry]:
    width = _width(layout.header)
    for number, cells in islice(_rows(text, layout.delimiter, strict=True), layout.header_row, None):
        if not any(cells) or not (filled := _width(cells)) or cells == layout.header or _is_comment(cells):
            continue
        fault = None
        if layout.delimiter == ",":
            cells = _mended(cells, layout.balance, filled - width) if filled > width else cells
            if _width(cells) > width or (filled <= width and _may_be_split(cells, layout)):
                fault = "it has more cells than the header. Put quotes round a value that holds a comma."
        cells += [""] * (width - len(cells))
        yield Entry(f"Row {number}", cells[layout.user_id], cells[layout.balance], fault)


def _width(cells: list[str]) -> int:
    return next((place for place in range(len(cells), 0, -1) if cleaned(cells[place - 1])), 0)


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not re.search("[0-9]{15}", "".join(cells))


def _mended(cells: list[str], column: int, extra: int) -> list[str]:
    """Put an unquoted `$1,000` back together."""
    joined = ",".join(cells[column : column + extra + 1]).strip()
    if re.fullmatch(r"\$[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]{2})?", joined):
        return [*cells[:column], joined, *cells[column + extra + 1 :]]
    return cells


def _may_be_split(cells: list[str], layout: _Layout) -> bool:
    """An unquoted `1,000` can spill into a column that was empty."""
    pair = ",".join(cells[layout.balance : layout.balance + 2]).strip()
    return len(cells) > len(layout.header) and bool(re.fullmatch(r"\$?[0-9]{1,3},[0-9]{3}(\.[0-9]+)?", pair))


def _look_rounded(user_ids: list[int]) -> bool:
    """Whether the ids all end in zeros where a spreadsheet puts them, too often for chance."""
    texts = [str(user_id) for user_id in user_ids]
    tails = "".join(text[SPREADSHEET_DIGITS:] for text in texts)
    is_round_by_design = all("00000" in text[:SPREADSHEET_DIGITS] for text in texts)
    return len(tails) >= 6 and not tails.strip("0") and not is_round_by_design
