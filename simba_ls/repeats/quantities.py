"""The numbers in a sentence: those that count or measure, and those that name a thing."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from simba_ls.model import Word, WordKind
from simba_ls.repeats.lexicon import Lexicon, split_amount

_THOUSANDS = re.compile(r"[-−]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_VERSION = re.compile(r"[1-9]\d*\.\d+")
_DECIMAL = re.compile(r"-?\d+(?:\.\d+)?")


class Number(NamedTuple):
    value: float | str  # text for what has no one value, such as 1.2.3 or 10:30
    unit: str  # the term that follows, or empty
    words: range
    is_label: bool = False  # Python 3.12, chapter 4, in 2019
    is_weak: bool = False  # "a", "um", "bir": an article unless a number stands against it


def read_numbers(words: Sequence[Word], terms: Sequence[str], lexicon: Lexicon) -> Iterator[Number]:
    end = 0
    for start in compress(count(), map(lexicon.may_be_number, words)):
        if start < end:
            continue
        word = words[start]
        amount = split_amount(word.text)
        value = _value_of(amount[0]) if amount else lexicon.number_in(word.folded)
        if value is None:
            continue
        end = start + 1
        if not isinstance(value, str):
            value, end = _with_following_words(value, words, end, lexicon)
        suffix = amount[1] if amount and not amount[1].startswith(("'", "’")) else ""
        unit = suffix or (terms[end] if end < len(terms) else "")
        is_weak = end == start + 1 and word.folded in lexicon.weak_numbers
        measured = suffix or unit in lexicon.units or unit == "%"
        is_label = not measured and not is_weak and _names_a_thing(words, start, end, lexicon)
        yield Number(value, unit, range(start, end), is_label, is_weak)


def _value_of(digits: str) -> float | str:
    if _THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "").replace(".", "")
    digits = digits.replace(",", ".").replace("−", "-")
    # A final zero after the point tells version 3.10 from 3.1.
    exact = _DECIMAL.fullmatch(digits) and not ("." in digits and digits.endswith("0"))
    return float(digits) if exact else digits


def _with_following_words(
    value: float, words: Sequence[Word], end: int, lexicon: Lexicon
) -> tuple[float, int]:
    """Read on through "two hundred and five" or "3 million"."""
    total, last = 0.0, value
    while end < len(words):
        joined = words[end].folded in lexicon.number_joiners and end + 1 < len(words)
        following = lexicon.number_in(words[end + joined].folded)
        if following is None or (last >= 1000 and words[end].folded in lexicon.weak_numbers):
            break
        if following >= 100 and following > value and not joined:
            value *= following
            if following >= 1000:
                total, value = total + value, 0
        elif last >= 10 and last % 10 == 0 and len(str(int(following))) < len(str(int(last))):
            value += following
        else:
            break
        last, end = following, end + joined + 1
    return total + value, end


def _names_a_thing(words: Sequence[Word], start: int, end: int, lexicon: Lexicon) -> bool:
    digits = words[start].text
    before = words[start - 1] if start else None
    after = words[end] if end < len(words) else None
    if before and before.kind is WordKind.SYMBOL:
        return before.text in "#§["  # any other is a currency, a sign or a percentage
    if after and after.folded in lexicon.labels_after:
        return True
    if _YEAR.fullmatch(digits) or (digits.count(".") > 1 and not _THOUSANDS.fullmatch(digits)):
        return True
    counts_something = after is not None and after.kind is WordKind.CONTENT
    if _VERSION.fullmatch(digits) and not _THOUSANDS.fullmatch(digits):
        introduced = before is not None and before.folded in lexicon.version_leads
        if introduced or not counts_something or words[end].folded in lexicon.labels:
            return True
    if before is None or before.kind is WordKind.STOP:
        return False
    if before.folded in lexicon.labels or before.folded.removesuffix("s") in lexicon.labels:
        return True
    if not digits[0].isdigit():
        return False
    is_name = before.text[0].isupper() and not lexicon.capitalises_nouns
    return not counts_something or (
        is_name and (start > 1 or "." in digits or before.text.isupper())
    )


def unmatched(
    ours: Sequence[Number], theirs: Sequence[Number], lexicon: Lexicon
) -> tuple[list[Number], list[Number]]:
    """The numbers that only one of two sentences has."""
    only_ours, only_theirs = list(ours), list(theirs)
    for same_unit in (True, False):
        for number in list(only_ours):
            for other in only_theirs:
                if number.value == other.value and (
                    number.unit == other.unit
                    if same_unit
                    else not _are_units(number, other, lexicon)
                ):
                    only_ours.remove(number)
                    only_theirs.remove(other)
                    break
    return _without_articles(only_ours, only_theirs, lexicon), _without_articles(
        only_theirs, only_ours, lexicon
    )


def _without_articles(ours: list[Number], theirs: list[Number], lexicon: Lexicon) -> list[Number]:
    return [
        number
        for number in ours
        if not number.is_weak
        or any(
            _are_units(number, other, lexicon) or (not other.is_weak and number.unit == other.unit)
            for other in theirs
        )
    ]


def _are_units(one: Number, other: Number, lexicon: Lexicon) -> bool:
    return one.unit in lexicon.units and other.unit in lexicon.units


def same_amount(one: Number, other: Number, lexicon: Lexicon) -> bool:
    """Whether two numbers say the same in different units, as 7 days and one week do."""
    if one.unit == other.unit or isinstance(one.value, str) or isinstance(other.value, str):
        return False
    if not _are_units(one, other, lexicon):
        return False
    first, second = one.value * lexicon.units[one.unit], other.value * lexicon.units[other.unit]
    return abs(first - second) <= 0.05 * max(first, second)
