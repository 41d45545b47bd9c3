"""Reads balances from CSV, and from UnbelievaBoat's and Red's JSON."""

import codecs
import re

from bot.bank.imports.bots import read_json
from bot.bank.imports.entries import MOST_BYTES, Sheet, require_small
from bot.bank.imports.spreadsheet import read_csv
from bot.games.refusal import Refusal

__all__ = ["MOST_BYTES", "Sheet", "read_balances", "require_small"]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_balances(data: bytes, guild_id: int, symbol: str = "$") -> Sheet:
    """Every balance in the file, or `Refusal` with the row and the cause. `symbol` is the server's own."""
    require_small(len(data))
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    if fenced := re.fullmatch(r"\s*```\w*\r?\n(.*)```\s*", text, re.DOTALL):
        text = fenced[1]
    if not text.strip():
        raise Refusal("The file is empty.")
    if "\0" in text:
        raise Refusal("That is not a text file. I read CSV and JSON.")
    is_json = re.match(r'\s*(\{|//.*\s*[{\[]|\[\s*([\[\]{"0-9]|\Z))', text)
    return read_json(text, guild_id) if is_json else read_csv(text, symbol)


def _decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Refusal("That is a workbook or a zip file. Save the balances as CSV, and import that.")
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise Refusal("The file's text is damaged or cut short. Save it again as UTF-8.") from None
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: digits and commas have a zero in every other byte.
    head = data[:400]
    if head[1::2].count(0) * 4 > len(head):
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) * 4 > len(head) else "utf-8"
