"""What matters in news and other running text: the words that a person's summary would use.

A logistic model gives the chance that a word, or a pair of words, is in such a summary once,
twice and so on. `python -m benchmarks.fit_summary` fits its weights.
"""

import os
import tomllib
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from math import exp, log
from operator import mul
from typing import NamedTuple, cast

from simba_ls.model import BlockKind, Progress, Sentence, Word, WordKind
from simba_ls.summary.auto.cues import DATA, cues_of, folded
from simba_ls.summary.auto.selection import Objective
from simba_ls.summary.auto.texts import STAGE, terms_of

Concept = tuple[str, ...]  # one stem or two
Weights = Mapping[int, Sequence[float]]  # by the concept's length, in the order of `Features`

WEIGHTS_FILE = os.path.join(DATA, "weights.toml")
WORTH = {1: 0.8, 2: 1.0}
_LENGTH_POWER = 0.9
_LEAD_WORDS = 50


class Features(NamedTuple):
    """Counts and rates are logarithms. For a pair, a word's traits are averaged."""

    bias: float
    uses: float  # in all the texts
    rate: float  # how often a random extract as long as the summary would have it
    rarer_word: float  # the rate of a pair's rarer word
    lead: float  # how many texts have it, and how early
    lone_text: float
    lone_lead: float  # `lead`, when there is one text
    centrality: float  # how common the words of its sentences are
    agreement: float  # how many other texts have those words
    covered: float  # how far other sentences cover them: 1 − c[i, i] of the cover coefficients
    sentence_length: float
    unfinished: float  # the share of its sentences that have no full stop
    personal: float  # the share of its sentences that say "I" or "we"
    stop_word: float
    name: float
    number: float
    reporting: float
    day: float
    person: float
    time: float  # 0 for the first time that the summary has it
    time_by_rate: float
    time_by_stop_word: float


def concepts_of(words: Sequence[Word]) -> list[Concept]:
    stems = [word.stem for word in words if word.kind is not WordKind.SYMBOL]
    return [*zip(stems), *pairwise(stems)]


class Evidence:
    """What some texts in one language say about each concept, for a summary of `length` words."""

    def __init__(self, texts: Sequence[Sequence[Sentence]], length: int, progress: Progress):
        self._texts = len(texts)
        self._sentences = [sentence for text in texts for sentence in text]
        self._cues = cues_of(self._sentences[0].language)
        self.holders: dict[Concept, list[int]] = {}  # a sentence's number for each occurrence
        self._places: list[tuple[int, int]] = []  # each sentence's text, and the words before it
        for number, text in enumerate(texts):
            before = 0
            for sentence in text:
                progress(STAGE, len(self._places), len(self._sentences))
                for concept in concepts_of(sentence.words):
                    self.holders.setdefault(concept, []).append(len(self._places))
                self._places.append((number, before))
                before += len(sentence.words)
        self._scale = log(length / sum(len(sentence.words) for sentence in self._sentences))
        self._words = {w.stem: w for sentence in self._sentences for w in sentence.words}
        self._capitals = Counter(
            word.stem
            for sentence in self._sentences
            if sentence.block.kind is not BlockKind.HEADING
            for word in sentence.words[1:]
            if word.text[0].isupper()
        )
        self._traits = cache(self._traits_of)
        terms = [list(dict.fromkeys(terms_of(sentence.words))) for sentence in self._sentences]
        spread = Counter(t for text in texts for t in {w.stem for s in text for w in s.words})
        self._centralities = _rated(terms, lambda term: log(len(self.holders[term,])))
        agreements = _rated(terms, lambda term: spread[term] - 1)
        holding = Counter(chain.from_iterable(terms))
        cover = [1 - sum(1 / holding[t] for t in own) / len(own) if own else 0 for own in terms]
        self._contexts = [
            (
                centrality,
                agreement,
                covered,
                log(len(sentence.words)),
                "." not in sentence.block.text[max(0, sentence.text_end - 3) : sentence.text_end],
                bool(self._cues.persons.find(folded(sentence))),
            )
            for sentence, centrality, agreement, covered in zip(
                self._sentences, self._centralities, agreements, cover, strict=True
            )
        ]
        # Where most sentences name one thing, they are remarks on it, and in no special order.
        commonest = max(holding.values(), default=0)
        self._is_story = 2 * commonest < len(self._sentences) + 10

    def promise(self) -> list[float]:
        """A rough and quick rating of each sentence, for choosing those worth rating well."""
        return [
            centrality + 0.5 * _LEAD_WORDS / (_LEAD_WORDS + before)
            for centrality, (_, before) in zip(self._centralities, self._places, strict=True)
        ]

    def _traits_of(self, stem: str) -> tuple[float, ...]:
        word, count, cues = self._words[stem], len(self.holders[stem,]), self._cues
        return (
            log(count),
            word.kind is WordKind.STOP,
            self._capitals[stem] / count,
            word.kind is WordKind.NUMBER,
            cues.reporting.at([word.folded]),
            cues.days.at([word.folded]),
            cues.persons.at([word.folded]),
        )

    def features(self, concept: Concept, earlier: int) -> tuple[float, ...]:
        """In the order of `Features`."""
        holders = self.holders[concept]
        count, lead, last_text = len(holders), 0.0, -1
        for holder in holders:
            text, before = self._places[holder]
            if text != last_text:
                lead += _LEAD_WORDS / (_LEAD_WORDS + before)
                last_text = text
        context: Sequence[float] = self._contexts[holders[0]]
        if count > 1:
            columns = zip(*map(self._contexts.__getitem__, holders), strict=True)
            context = [sum(column) / count for column in columns]
        one, other = self._traits(concept[0]), self._traits(concept[-1])
        rate, time, lone = log(count) + self._scale, log(earlier + 1), self._texts == 1
        lead, stop_word = log(lead / self._texts), (one[1] + other[1]) / 2
        return (
            1.0,
            log(count),
            rate,
            min(one[0], other[0]) + self._scale if len(concept) > 1 else 0.0,
            0.0 if lone else lead,
            lone and not self._is_story,
            lead if lone and self._is_story else 0.0,
            *context,
            stop_word,
            (one[2] + other[2]) / 2,
            (one[3] + other[3]) / 2,
            one[4] or other[4],
            one[5] or other[5],
            one[6] or other[6],
            time,
            time * rate,
            time * stop_word,
        )


def _rated(terms: Sequence[Sequence[str]], rating: Callable[[str], float]) -> list[float]:
    """The mean rating of each sentence's terms, as a share of the best sentence's."""
    means = [sum(map(rating, own)) / (len(own) + 2) for own in terms]
    highest = max(means) or 1
    return [mean / highest for mean in means]


@cache
def fitted_weights() -> Weights:
    with open(WEIGHTS_FILE, "rb") as file:
        table = tomllib.load(file)
    return {size: [table[name][size - 1] for name in Features._fields] for size in WORTH}


def objective(evidence: Evidence) -> Objective:
    weights = fitted_weights()

    @cache
    def worth(key: Hashable, earlier: int) -> float:
        concept = cast(Concept, key)
        if earlier >= len(evidence.holders.get(concept, ())):  # simplifying makes new pairs
            return 0.0
        odds = sum(map(mul, weights[len(concept)], evidence.features(concept, earlier)))
        return WORTH[len(concept)] / (1 + exp(-odds))

    return Objective(concepts_of, worth, _LENGTH_POWER)
