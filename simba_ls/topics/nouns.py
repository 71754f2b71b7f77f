"""Whether a word or phrase is a noun, judged from a sample of the places where it is used."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from simba_ls.language.pipelines import LONGEST_PARSE, tag
from simba_ls.model import BlockKind, Progress, Sentence, Word, WordKind
from simba_ls.topics.grammar import get_grammar, keyword_form

NOUN_TAGS = ("NOUN", "PROPN")
SAMPLES = 32
POSSIBLE = 0.15
LIKELY = 0.5

_TAGGED_SAMPLES = 6
_CERTAIN = 0.8
_CLEAR = 0.85
_SCEPTICISM = 0.5  # uses taken to be no noun, so that one weak sign is not enough
_CAPITAL = 2.5


class Use(NamedTuple):
    """Some neighbouring words of a sentence."""

    sentence: Sentence
    first: int
    length: int = 1

    @property
    def words(self) -> tuple[Word, ...]:
        return self.sentence.words[self.first : self.first + self.length]

    @property
    def head(self) -> int:
        head_first = get_grammar(self.sentence.language).head_first
        return self.first if head_first else self.first + self.length - 1

    @property
    def is_unbroken(self) -> bool:
        """Whether only white space separates the words. Sentences do not keep punctuation."""
        sentence, words = self.sentence, self.words
        if len(words) == 1 or sentence.text_end - sentence.text_start > LONGEST_PARSE:
            return True
        phrase = " ".join([word.text for word in words])
        text = sentence.block.text
        return text.find(phrase, sentence.text_start, sentence.text_end) >= 0 or (
            phrase in sentence.text
        )


def noun_chance(uses: Sequence[Use]) -> float:
    """From 0 to 1, by the neighbours, the ending and the capitals of each use."""
    chances = [1 / (1 + math.exp(-sum(_signs(use)))) for use in uses]
    # A noun may mostly stand before other nouns, but only a noun often stands clearly alone.
    clear = sum(chance > _CLEAR for chance in chances)
    return min(1, max(sum(chances), 2 * (clear - 1)) / (len(chances) + _SCEPTICISM))


def second_opinions(
    samples: Sequence[Sequence[Use]], chances: Sequence[float], progress: Progress
) -> list[float]:
    """`chances`, with the doubtful ones put to a trained pipeline where there is one."""
    asked = [
        (number, use)
        for number, uses in enumerate(samples)
        if chances[number] < _CERTAIN
        for use in islice(filter(_is_taggable, [*uses[::2], *uses[1::2]]), _TAGGED_SAMPLES)
    ]
    votes: dict[int, list[bool]] = {}
    tagged = tag([use.sentence for _, use in asked], progress)
    for (number, use), tags in zip(asked, tagged, strict=True):
        if tags and tags[use.head].pos != "X":
            has_verb = any(t.pos == "VERB" for t in tags[use.first : use.first + use.length])
            votes.setdefault(number, []).append(tags[use.head].pos in NOUN_TAGS and not has_verb)
    return [
        (chance + 1.5 * fmean(votes[number])) / 2.5 if number in votes else chance
        for number, chance in enumerate(chances)
    ]


def _is_taggable(use: Use) -> bool:
    return use.sentence.text_end - use.sentence.text_start <= LONGEST_PARSE


def _signs(use: Use) -> Iterator[float]:
    """Log-odds that this use is a noun."""
    sentence, grammar = use.sentence, get_grammar(use.sentence.language)
    head, last = sentence.words[use.head], use.first + use.length - 1
    yield grammar.ending_weight(head.folded)
    before = _neighbour(sentence, use.first - 1, use.first - 1)
    after = _neighbour(sentence, last + 1, last)
    yield next((grammar.before[key] for key in before if key in grammar.before), 0)
    yield next((grammar.after[key] for key in after if key in grammar.after), 0)
    if grammar.capitalises_nouns and head.text.islower():
        yield -2 * _CAPITAL
    elif _is_name(use):
        yield _CAPITAL
    if use.length > 1 and (_joins_names(sentence, use.first - 1) or _joins_names(sentence, last)):
        yield -3 * _CAPITAL  # a piece of a longer name
    if len(sentence.words) == use.length:  # a title or a label
        yield 1


def _joins_names(sentence: Sentence, first: int) -> bool:
    """Whether the word at `first` and the next have capitals that show them to be one name."""
    pair = Use(sentence, first, 2)
    return (
        0 < first < len(sentence.words) - 1
        and all(word.kind is WordKind.CONTENT and word.text.istitle() for word in pair.words)
        and sentence.block.kind is not BlockKind.HEADING
        and pair.is_unbroken
    )


def _is_name(use: Use) -> bool:
    """Whether the head has a capital that neither its place nor a title's style explains."""
    sentence = use.sentence
    text = sentence.words[use.head].text
    if text.islower() or not any(word.text.islower() for word in sentence.words[:20]):
        return False
    is_inside = use.head > 0 and sentence.block.kind is not BlockKind.HEADING
    return is_inside or not text.istitle()


def _neighbour(sentence: Sentence, position: int, gap: int) -> tuple[str, ...]:
    """The keys under which the word at `position` may be listed. It is joined after word `gap`."""
    if position == len(sentence.words) > 1:
        return "<end>", "<break>"
    if not 0 <= position < len(sentence.words) or not Use(sentence, gap, 2).is_unbroken:
        return ("<break>",)
    word = sentence.words[position]
    return word.folded, _kind_of(word, sentence.language)


@lru_cache(maxsize=20_000)
def _kind_of(word: Word, language: str) -> str:
    if word.kind is WordKind.STOP:
        return "<stop>"
    if word.kind is WordKind.NUMBER:
        return "<number>"
    if word.kind is not WordKind.CONTENT or (form := keyword_form(word, language)) is None:
        return "<name>"
    word_class = get_grammar(language).word_class(form)
    return "<word>" if word_class == "vague" else f"<{word_class}>"
