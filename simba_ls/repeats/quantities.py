"""The numbers in a sentence: those that count or measure, and those that name a thing."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from simba_ls.model import Word, WordKind
from simba_ls.repeats.lexicon import Lexicon
from simba_ls.repeats.numerals import HOUR, read_numeral

_YEAR_OR_VERSION = re.compile(r"(?:1[5-9]|20)\d\d(?:-.*)?|\d+\.\d{1,2}\.\d+.*")
_DOTTED = re.compile(r"[1-9]\d*\.\d{1,2}")
_HALF_DAYS = {"am": 0, "a.m": 0, "pm": 12, "p.m": 12}


class Number(NamedTuple):
    value: float | str
    words: range  # with those of its measure
    measure: tuple[str, ...] = ()  # units, a currency, a month: ("$", "h") for $5 per hour
    counted: str = ""  # the term that follows, if it has no measure
    is_label: bool = False  # Python 3.12, chapter 4, in 2019
    is_weak: bool = False  # "a", "um", "bir": an article unless a number stands against it


def read_numbers(words: Sequence[Word], lexicon: Lexicon) -> Iterator[Number]:
    reader, end = _Reader(words, lexicon), 0
    for start in compress(count(), map(lexicon.may_be_number, words)):
        if start >= end:
            number = reader.read(start)
            end = number.words.stop
            yield number


class _Reader:
    def __init__(self, words: Sequence[Word], lexicon: Lexicon) -> None:
        self._words, self._lexicon = words, lexicon

    def read(self, start: int) -> Number:
        lexicon, end = self._lexicon, start + 1
        numeral = read_numeral(self._folded(start))
        value = numeral.value if numeral else lexicon.number_in(self._folded(start)) or 0.0
        suffix = numeral.suffix if numeral else ""
        if not isinstance(value, str) and not suffix:
            value, end = self._spelled_on(value, end)
        is_weak = end == start + 1 and self._folded(start) in lexicon.weak_numbers
        if not suffix and self._folded(end) in _HALF_DAYS:
            suffix, end = self._folded(end), end + 1
        if suffix in _HALF_DAYS and not isinstance(value, str):
            value, suffix = value % 12 + _HALF_DAYS[suffix], HOUR
        first, before = self._measure_before(start)
        end, after = self._measure_after(end)
        if (past_half := self._past_half(end)) and not isinstance(value, str):
            value, end, is_weak = value + 0.5, past_half, False
        measure = (*before, *([lexicon.measure_in(suffix) or suffix] if suffix else []), *after)
        if measure:
            return Number(value, range(first, end), measure, is_weak=is_weak)
        counted = lexicon.term_of(self._words[end]) if end < len(self._words) else ""
        is_label = not is_weak and self._names_a_thing(start, end)
        return Number(value, range(start, end), (), counted, is_label, is_weak)

    def _folded(self, index: int) -> str:
        return self._words[index].folded if 0 <= index < len(self._words) else ""

    def _spelled_on(self, value: float, end: int) -> tuple[float, int]:
        """Read on through "two hundred and five", "3 million" or "half an"."""
        lexicon = self._lexicon
        if value == 0.5:
            return value, end + (self._folded(end) in lexicon.weak_numbers)
        if past_half := self._past_half(end):
            return value + 0.5, past_half
        total, last = 0.0, value
        while True:
            joined = self._folded(end) in lexicon.number_joiners
            following = lexicon.number_in(self._folded(end + joined))
            if following is None or (last >= 1000 and self._folded(end) in lexicon.weak_numbers):
                break
            if following >= 100 and following > value and not joined:
                value *= following
                if following >= 1000:
                    total, value = total + value, 0
            elif last >= 10 and last % 10 == 0 and len(f"{following:.0f}") < len(f"{last:.0f}"):
                value += following
            else:
                break
            last, end = following, end + joined + 1
        return total + value, end

    def _past_half(self, end: int) -> int | None:
        """Where "and a half" ends, if it begins at `end`."""
        for optional in (self._lexicon.number_joiners, self._lexicon.weak_numbers):
            end += self._folded(end) in optional
        return end + 1 if self._lexicon.number_in(self._folded(end)) == 0.5 else None

    def _measure_before(self, start: int) -> tuple[int, list[str]]:
        lexicon, word = self._lexicon, self._folded(start - 1)
        is_date = word in lexicon.months and not _YEAR_OR_VERSION.fullmatch(self._folded(start))
        if not (is_date or word in lexicon.measures_before):
            return start, []
        is_named_dollar = word == "$" and self._folded(start - 2) in ("r", "us")
        if is_named_dollar and self._folded(start - 2) == "r":
            return start - 2, ["r$"]
        return start - 1 - is_named_dollar, [lexicon.measure_in(word) or word]

    def _measure_after(self, end: int) -> tuple[int, list[str]]:
        """Read on through "°C", "euros per hour" or "de março"."""
        lexicon, measure = self._lexicon, list[str]()
        while len(measure) < 3:
            linked = self._folded(end) in lexicon.measure_links
            word = self._folded(end + linked)
            unit = word if word in lexicon.months else lexicon.measure_in(word)
            if measure[-1:] == ["°"] and word in ("c", "f", "celsius", "fahrenheit"):
                unit = word[0]
            is_next_numbers = word in lexicon.measures_before and read_numeral(
                self._folded(end + 1)
            )
            if not unit or (is_next_numbers and (measure or lexicon.code == "tr")):
                break
            measure.append(unit)
            end += linked + 1
        return end, measure

    def _names_a_thing(self, start: int, end: int) -> bool:
        lexicon, digits = self._lexicon, self._folded(start)
        before = self._words[start - 1] if start else None
        if before and before.kind is WordKind.SYMBOL:
            return before.text in "#§"  # any other compares or calculates
        is_numeral = read_numeral(digits) is not None
        if _YEAR_OR_VERSION.fullmatch(digits) or (
            is_numeral and self._folded(end).startswith(lexicon.labels_after)
        ):
            return True
        counts = end < len(self._words) and self._words[end].kind is WordKind.CONTENT
        if _DOTTED.fullmatch(digits):
            introduced = self._folded(start - 1) in lexicon.version_leads
            if introduced or not counts or self._folded(end) in lexicon.labels:
                return True
        if before is None or before.kind is WordKind.STOP:
            return False
        if before.folded in lexicon.labels or before.folded.removesuffix("s") in lexicon.labels:
            return True
        is_name = before.text[0].isupper() and not lexicon.capitalises_nouns
        is_name = is_name and (start > 1 or "." in digits or before.text.isupper())
        return is_numeral and (is_name or not counts)


def unmatched(
    ours: Sequence[Number], theirs: Sequence[Number], lexicon: Lexicon
) -> tuple[list[Number], list[Number]]:
    """The numbers that only one of two sentences has."""
    only_ours, only_theirs = list(ours), list(theirs)
    for closely in (True, False):
        for number in list(only_ours):
            for other in only_theirs:
                alike = (number.measure, number.counted) == (other.measure, other.counted)
                if (alike or not closely) and _is_same(number, other, lexicon):
                    only_ours.remove(number)
                    only_theirs.remove(other)
                    break
    return _without_articles(only_ours, only_theirs), _without_articles(only_theirs, only_ours)


def _is_same(one: Number, other: Number, lexicon: Lexicon) -> bool:
    """Whether two numbers say the same, as 7 days and one week do."""
    if set(one.measure) <= set(other.measure) or set(other.measure) <= set(one.measure):
        return one.value == other.value
    if isinstance(one.value, str) or isinstance(other.value, str):
        return False
    first, second = (lexicon.sizes.get(n.measure[0], 0) for n in (one, other))
    first, second = first * one.value, second * other.value
    return one.measure[1:] == other.measure[1:] and abs(first - second) < 0.03 * max(first, second)


def _without_articles(ours: list[Number], theirs: list[Number]) -> list[Number]:
    def stands_against(number: Number, other: Number) -> bool:
        if number.measure and other.measure:
            return True
        return not other.is_weak and number.counted == other.counted and not other.measure

    return [n for n in ours if not n.is_weak or any(stands_against(n, other) for other in theirs)]
