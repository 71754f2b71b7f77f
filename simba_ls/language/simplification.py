"""Shorter sentences that claim the same: brackets, appositions and relative clauses go.

The punctuation proposes an aside. One between commas goes only if the parse agrees.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from simba_ls.language.clauses import Aside, removable_span
from simba_ls.language.languages import get_language, read_data
from simba_ls.language.pipelines import LONGEST_PARSE, parse
from simba_ls.language.words import MASK, Span, masked_text
from simba_ls.model import BlockKind, Progress, Sentence

_FEWEST_WORDS_LEFT = 5
_LONGEST_APPOSITION = 12
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_QUOTATION = re.compile(
    r"""“[^“”]*” | «[^«»]*» | "[^"]*" | ``.*?'' | (?<!\w)[‘'`](?=\w).*?[’'](?!\w)""", re.VERBOSE
)
_QUOTATION_MARK = re.compile(r"""["“”«»„‘`]|''|(?<!\w)'|[.,!?]['’]""")
_BRACKET = re.compile(r"(?<=\S) \(([^()]+)\)(?=[ ,.;:!?]|$)")
_AFTER_COMMA = re.compile(r", ((?:[^,;:()\[\]—–]|(?<=\d),(?=\d))+?)(?=, |\.$)")


class _Grammar(NamedTuple):
    binding: frozenset[str]
    illustrative: tuple[str, ...]
    relatives: tuple[str, ...]
    determiners: frozenset[str]
    quantifiers: frozenset[str]


@cache
def _grammar(language: str) -> _Grammar | None:
    if (data := read_data("asides").get(language)) is None:
        return None
    return _Grammar(
        frozenset(data["binding"].split()),
        tuple(" ".join(_WORD.findall(phrase)) + " " for phrase in data["illustrative"]),
        tuple(phrase + " " for phrase in data["relatives"]),
        frozenset(data["determiners"].split()),
        frozenset(data["quantifiers"].split()),
    )


class _Draft:
    """One sentence on its way to being shortened."""

    def __init__(self, sentence: Sentence, grammar: _Grammar) -> None:
        self.grammar, self.language = grammar, get_language(sentence.language)
        self.text = sentence.raw_text
        self.masked = re.sub(r"\s", " ", masked_text(sentence))
        self.cut([match.span() for match in re.finditer("(?<= ) +| +(?=,)", self.masked)])

    def cut(self, spans: Sequence[Span]) -> None:
        for start, end in reversed(spans):
            self.text = self.text[:start] + self.text[end:]
            self.masked = self.masked[:start] + self.masked[end:]

    def _folded(self, text: str) -> list[str]:
        return _WORD.findall(self.language.fold(text))

    def _free(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches that hold no quotation, code or binding word, and lie in no quotation."""
        unquoted = _QUOTATION.sub(lambda match: MASK * len(match[0]), self.masked)
        if _QUOTATION_MARK.search(unquoted):  # part of a quotation that runs over several sentences
            return
        for match in pattern.finditer(unquoted):
            words = self._folded(match[1])
            if words and MASK not in match[1] and not any(map(self._binds, words)):
                yield match

    def _binds(self, word: str) -> bool:
        return word in self.grammar.binding or word.endswith("n't") or word.startswith("non-")

    def brackets(self) -> list[Span]:
        return [match.span() for match in self._free(_BRACKET) if self._is_aside(match)]

    def _is_aside(self, match: re.Match[str]) -> bool:
        inside, before = match[1], self.masked[: match.start()]
        words, earlier = self._folded(inside), self._folded(before)
        if not earlier or before[-1] in ",;:(-–—" or before.count("(") > before.count(")"):
            return False
        if before[-1] in ".!?" and self.masked[match.end() :].strip(".!?"):
            return False
        if (" ".join(words) + " ").startswith(self.grammar.illustrative):
            return True
        if earlier[-1] in self.language.stop_words or re.search(r"[<>=≤≥+?!]", inside):
            return False  # "a (very) old pump", "Python (3.9+)"
        if len(words) == 1 and not re.fullmatch(r"[A-Z]+[-/][A-Z]+", inside):
            return False  # a label, a number, a state, or a short name that later sentences use
        if not any(word.islower() for word in _WORD.findall(inside)):
            return not any(map(str.isdigit, inside))  # a name, but not a version
        if (" ".join(words) + " ").startswith(self.grammar.relatives):
            return True
        # What is left is safe only as a gloss: "(the old name)", "10 km (six miles)".
        converts = inside[0].isdigit() and any(word[0].isdigit() for word in earlier[-3:])
        return converts or words[0] in self.grammar.determiners

    def asides(self) -> list[Aside]:
        """What stands between commas and looks like a relative clause or an apposition."""
        found = []
        for match in self._free(_AFTER_COMMA) if self.grammar.relatives else ():
            words, before = self._folded(match[1]), self.masked[: match.start()].split()
            if " - " in match[1] or "--" in match[1] or not before:
                continue
            if (" ".join(words) + " ").startswith(self.grammar.relatives):
                found.append(Aside(*match.span(1), relative=True))
            elif (
                len(words) <= _LONGEST_APPOSITION
                and (
                    words[0] in self.grammar.determiners or words[0] not in self.language.stop_words
                )
                and (before[-1][0].isupper() or match[1][0].isupper())
            ):
                found.append(Aside(*match.span(1), relative=False))
        return found


def simplify(sentences: Sequence[Sentence], progress: Progress) -> list[str | None]:
    """The shorter text of each sentence, or None where nothing can safely go."""
    drafts: dict[int, _Draft] = {}
    asides: dict[int, list[Aside]] = {}
    for number, sentence in enumerate(sentences):
        progress("Simplifying", number, len(sentences))
        grammar = _grammar(sentence.language)
        in_own_words = sentence.block.kind not in (BlockKind.HEADING, BlockKind.QUOTE)
        if grammar and in_own_words and sentence.text_end - sentence.text_start <= LONGEST_PARSE:
            draft = drafts[number] = _Draft(sentence, grammar)
            draft.cut(draft.brackets())
            if found := draft.asides():
                asides[number] = found
    texts = {number: (sentences[number].language, drafts[number].masked) for number in asides}
    for number, doc in parse(texts, "Simplifying", progress):
        cuts: list[Span] = []
        for aside in asides[number]:
            span = removable_span(doc, aside, drafts[number].grammar.quantifiers)
            # Neighbours share a comma, and the second may describe the first.
            if span and not (cuts and span[0] <= cuts[-1][1]):
                cuts.append(span)
        drafts[number].cut(cuts)
    shorter: list[str | None] = [None] * len(sentences)
    for number, draft in drafts.items():
        text = re.sub(r"(?<!\.)\.\.$", ".", " ".join(draft.text.split()))  # after "Inc."
        if _FEWEST_WORDS_LEFT <= len(text.split()) < len(sentences[number].text.split()):
            shorter[number] = text
    return shorter
