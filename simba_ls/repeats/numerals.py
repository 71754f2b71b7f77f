"""Numbers written in digits, which look the same in every language."""

import re
import unicodedata
from typing import NamedTuple

_UNCONVERTED = "% $ € £ ¥ ₺ ° k ki mi gi px x v w kw hz khz mhz ghz oz lb mcg µg"
# In seconds, bytes, metres, grams and litres, so that 7 days and one week are no conflict.
UNIT_SYMBOLS = {
    **{"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "d": 86400},
    **{"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "kib": 1e3, "mib": 1e6, "gib": 1e9},
    **{"mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3},
    **{"mg": 1e-3, "g": 1, "kg": 1e3, "ml": 1e-3, "l": 1},
    **dict.fromkeys(_UNCONVERTED.split(), 0),
}
HOUR = "h"

_AMOUNT = re.compile(r"(-?\.?\d+(?:[.,:-]\d+)*) ?(?:-?([^\W\d]+|%)|'\w+)?")
_CLOCK = re.compile(r"([01]?\d|2[0-4])[:h]([0-5]\d)(?:min)?([ap]m)?")
_THOUSANDS = re.compile(r"(-?[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"-?\d*\.?\d+")


class Numeral(NamedTuple):
    value: float | str  # text for what has no one value, such as 1.2.3 or 3-5
    suffix: str = ""  # as in 30s, 7pm and 30-day


def read_numeral(folded: str) -> Numeral | None:
    if len(folded) == 1:
        is_number = unicodedata.category(folded) == "Nd" or folded in "½⅓⅔¼¾⅛"
        return Numeral(unicodedata.numeric(folded)) if is_number else None
    if clock := _CLOCK.fullmatch(folded):
        return Numeral(int(clock[1]) + int(clock[2]) / 60, clock[3] or HOUR)
    if not (amount := _AMOUNT.fullmatch(folded)):
        return None
    digits, suffix = amount[1], amount[2] or ""
    if suffix and suffix not in (*UNIT_SYMBOLS, "am", "pm") and "-" + suffix not in folded:
        return None  # 2nd, 3rd, 4e7f
    if thousands := _THOUSANDS.fullmatch(digits):
        return Numeral(float(f"{re.sub('[.,]', '', thousands[1])}.{thousands[3] or 0}"), suffix)
    # A final zero after the point tells version 3.10 from 3.1.
    is_version = "." in digits and digits.endswith("0") and not digits.endswith(".00")
    digits = digits.replace(",", ".")
    return Numeral(
        float(digits) if _DECIMAL.fullmatch(digits) and not is_version else digits, suffix
    )
