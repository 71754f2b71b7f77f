"""Text to sentences: every stop is a candidate, and the words on either side of it decide."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from simba_ls.language.languages import FULL_DEPTH, get_language
from simba_ls.language.words import MASK, Span, mask

LONGEST_SENTENCE = 5000  # characters; text with no stops is cut, which bounds all later work
_LONGEST_INSERT = 200  # a longer quotation or bracket is split like any other text
_ALWAYS_FINAL = "。！？।॥؟۔։።"

_STOP = re.compile(
    rf"""(?P<stop> [.!?…{_ALWAYS_FINAL}] (?:[.!?…]|\s\.(?!\w))* )
    (?P<closers> (?: ["'”’»)\]*_」』）] | [“«](?!\w) | \s[»”] | \s"(?!\S)
                   | \[\d{{1,3}}\] | [¹²³⁰⁴-⁹] )* )
    (?= (?P<gap>;?\s*+) (?P<openers>[^\w.!?…]{{0,6}}+) (?P<next>\w{{0,30}}) (?P<after>.?) )""",
    re.VERBOSE,
)
_INNER_STOP = re.compile(f"[.!?…{_ALWAYS_FINAL}].", re.DOTALL)
_LAST_WORD = re.compile(r"[\w.'’\u0300-\u036f\u00ad-]*")  # matched on reversed text
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
_ORDINAL = re.compile(r"\d{1,3}|[IVX]{1,5}")
_LIST_MARKER = re.compile(r"\W*(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,4}|[ivx]{1,4}|[^\W\d])")
_NUMBER_LIKE = re.compile(r"\d|[IVXLC]+$|[A-Z]\d*$")
_INSERT = re.compile(
    "|".join(
        rf"{opener}[^{inside}]{{1,{_LONGEST_INSERT}}}+{closer}"
        for opener, inside, closer in [
            (r"\(", "()", r"\)"),
            (r"\[", r"\[\]", r"\]"),
            ("“", "“”", "”"),
            ("«", "«»", "»"),
            (r'"(?<!\w")(?=\S)', '"', '"'),
            ("``", "`'", "''"),
        ]
    )
)
_LEFTOVERS = re.compile(r"(?:[\s,;\ufeff\u200b]|[.!?…:]++(?!\S))*")


class _Rules:
    def __init__(self, code: str) -> None:
        language = get_language(code)
        self.fold, self.stop_words = language.fold, language.stop_words
        self.never_final, self.before_numbers, self.may_be_final, self.often_final = (
            frozenset(language.data.get(key, "").split())
            for key in ("never_final", "before_numbers", "may_be_final", "often_final")
        )
        self.listed = self.never_final | self.before_numbers | self.may_be_final
        self.ordinals: bool = language.data.get("ordinals", False)
        self.verb_at_seam: str | None = language.data.get("verb_at_seam")
        # Before a lower-case word, a word this short may be an abbreviation that no list has.
        self.longest_unlisted = 3 if code in FULL_DEPTH else 5

    def ends_sentence(self, text: str, start: int, match: re.Match[str]) -> bool:
        """Whether the sentence that began at `start` ends with the matched stop."""
        stop, closers, gap, openers, following, after = match.groups()
        if stop[0] in _ALWAYS_FINAL:
            return True
        before = text[max(start, match.start() - 40) : match.start()]
        if gap == " " and stop == "." and not openers and following.istitle():
            last = before.rpartition(" ")[2]  # most stops are settled here, for speed
            if len(last) > 3 and last.isalpha() and last.islower() and last not in self.listed:
                return True
        word = _LAST_WORD.match(before[::-1])[0][::-1].lstrip(".'’-")  # type: ignore[index]
        if not gap or gap == ";":
            return self._lacks_space(word, match)
        if before[-1:].isspace() and not closers and len(stop) == 1:
            return stop == "." or not following.islower()  # tokenized text, or French
        if openers[:1] in (",", ":") or (gap[0] == ";" and not following[:1].isupper()):
            return False
        in_lower_case = text[start].islower()
        if stop != ".":
            if following[:1].islower():
                return in_lower_case and not closers and stop[-1] in "!?"
            if stop == "!" and len(before) <= 3 and len(word) == len(before):
                return False  # an interjection belongs to what follows: "Oh! I see."
            trails_off = stop[-1] in ".…" and stop[0] in ".…"
            return not trails_off or (following[:1].isupper() and following != "I")
        if len(before) < 12 and _LIST_MARKER.fullmatch(before):
            return False
        is_start = following.istitle() and after != "." and self.fold(following) in self.stop_words
        if (known := self._after_abbreviation(word, match, is_start)) is not None:
            return known
        if following[:1].islower():
            return not closers and self._is_whole_word(word, in_lower_case)
        return True

    def _after_abbreviation(self, word: str, match: re.Match[str], is_start: bool) -> bool | None:
        """Whether the sentence ends, or None if `word` does not act as an abbreviation."""
        folded, (closers, following, after) = (
            self.fold(word),
            match.group("closers", "next", "after"),
        )
        if closers and following[:1].isupper():
            return None
        if folded in self.often_final:
            return following[:1].isupper() and following[0] != MASK
        if folded in self.never_final:
            return is_start and len(word) > 1 and word.isupper() and "." not in word  # 5 MS. The
        if folded in self.before_numbers and _NUMBER_LIKE.match(following) and not is_start:
            return False
        is_initial = len(folded) == 1 and word.isalpha() and word != MASK
        if is_initial and word.islower() and following[:1].isupper() and after != ".":
            return None  # a unit or a variable, unlike the German "z. B."
        if is_initial or folded in self.may_be_final or _DOTTED.fullmatch(word):
            return is_start
        if self.ordinals and _ORDINAL.fullmatch(word):
            return is_start
        return None

    def _is_whole_word(self, word: str, in_lower_case: bool) -> bool:
        folded = self.fold(word)
        if folded in self.before_numbers or (self.ordinals and word[-1:].isdigit()):
            return False
        if in_lower_case or folded in self.stop_words or word[:1] == MASK:
            return True
        return len(word) > self.longest_unlisted

    def _lacks_space(self, word: str, match: re.Match[str]) -> bool:
        """Whether two sentences run together, as against a name such as `collections.Counter`."""
        stop, closers, gap, openers, following, after = match.groups()
        if gap or openers or after not in (" ", ",") or not following.istitle():
            return False
        if not (len(word) > 2 and word.isalpha() and word[1:].islower() and following.isalpha()):
            return False
        folded = self.fold(word)
        if folded in self.never_final or folded in self.may_be_final or MASK in word + following:
            return False
        if stop != "." or closers or not (word + following).isascii():
            return True
        if folded in self.stop_words or self.fold(following) in self.stop_words:
            return True
        seam = match.string[match.start() - len(word) : match.end() + 60]
        return bool(self.verb_at_seam and re.match(self.verb_at_seam, seam))


_rules = cache(_Rules)


def split_sentences(text: str, language: str, opaque: Sequence[Span] = ()) -> list[Span]:
    """The sentences of one block, without the space around them. No opaque span is cut."""
    text = (mask(text, opaque) if opaque else text).rstrip()
    rules, spans = _rules(language), []
    start = 0 if text[:1].isalnum() else _skip_leftovers(text, 0)
    inserts, insert = _inserts(text), (0, 0)
    for match in _STOP.finditer(text, start) if _INNER_STOP.search(text) else ():
        end = match.end()
        if end == len(text) or end <= start or not rules.ends_sentence(text, start, match):
            continue
        while insert[1] <= end:
            insert = next(inserts, (len(text), len(text)))
        if insert[0] >= end:
            spans.append((start, end))
            start = _skip_leftovers(text, end)
    if start < len(text):
        spans.append((start, len(text)))
    if len(text) > LONGEST_SENTENCE:
        return [piece for span in spans for piece in _cut_to_length(text, *span)]
    return spans


def _skip_leftovers(text: str, start: int) -> int:
    return _LEFTOVERS.match(text, start).end()  # type: ignore[union-attr]


def _inserts(text: str) -> Iterator[Span]:
    """The brackets and quotations that are part of a sentence around them."""
    for match in _INSERT.finditer(text):
        start, end = match.span()
        before = text[max(0, start - 3) : start].rstrip()[-1:]
        after = text[end : end + 3].lstrip()[:1]
        if after.islower() or after == "," or before.isalnum() or before in (",", ":"):
            yield start, end


def _cut_to_length(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_SENTENCE:
        space = text.rfind(" ", start, start + LONGEST_SENTENCE)
        if space < 0 and (space := text.find(" ", start, end)) < 0:
            break
        yield start, start + len(text[start:space].rstrip())
        start = _skip_leftovers(text, space)
    if start < end:
        yield start, end
