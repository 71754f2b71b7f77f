"""SIMBA's annotation of a collection: lemmas, their tf-idf, and which of them are nouns."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from simba_ls.language.pipelines import tag
from simba_ls.model import Progress, Sentence
from simba_ls.settings import Settings
from simba_ls.summary.extract import STAGE
from simba_ls.topics.c3m import index_term
from simba_ls.topics.nouns import LIKELY, NOUN_TAGS, Use, noun_chance
from simba_ls.topics.terms import Role, Terms
from simba_ls.topics.tokens import Floats, Groups, Integers, Tokens, count_pairs, spread

MOST_TAGGED_WORDS = 20_000  # in a larger collection stems stand in for lemmas
_LONGEST_TEXT = 1000  # words; a longer file counts as several texts
_FIRST_TEXT = 0.1  # what the first text to use a word adds to its frequency; each other adds 1
_SAMPLES = 8


class Lemmas:
    def __init__(
        self, sentences: Sequence[Sentence], settings: Settings, progress: Progress
    ) -> None:
        self.tokens = tokens = Tokens(sentences, STAGE, progress)
        self.of_token = tokens.terms(lambda word, language: (language, word.stem))
        terms = Terms(tokens, settings.topics.stop_words, progress)
        self._roles = terms.roles[terms.of_token]
        self._may_be_noun = self._roles >= Role.VAGUE
        self.tagged_languages: set[str] = set()
        if len(tokens.word) <= MOST_TAGGED_WORDS:
            self._use_tags(progress)
        self.size = int(self.of_token.max()) + 1
        self._occurrences = Groups(self.of_token, self.size)
        self._nouns: dict[int, bool] = {}
        is_content = tokens.terms(index_term) >= 0
        # Each lemma of each sentence once, without stop words.
        self.rows, self.columns, _ = count_pairs(
            tokens.sentence[is_content], self.of_token[is_content]
        )
        self.scores = self._tf_idf()

    def _use_tags(self, progress: Progress) -> None:
        sentences, first_free = self.tokens.sentences, int(self.of_token.max()) + 1
        numbers: dict[tuple[str, str], int] = {}
        for row, tags in enumerate(tag(sentences, progress)):
            if tags:
                language = sentences[row].language
                self.tagged_languages.add(language)
                words = slice(*self.tokens.starts[row : row + 2])
                self.of_token[words] = [
                    numbers.setdefault((language, lemma), first_free + len(numbers))
                    for lemma, _ in tags
                ]
                self._may_be_noun[words] &= [pos in NOUN_TAGS for _, pos in tags]

    def _tf_idf(self) -> Floats:
        """The frequency counts a lemma once in each text, and the rarity is among sentences."""
        sentences = self.tokens.sentences
        files = np.cumsum([False, *(a.path != b.path for a, b in pairwise(sentences))])
        texts = self.tokens.passages(files, _LONGEST_TEXT)
        in_sentences = np.bincount(self.columns, minlength=self.size)
        frequency = in_sentences
        if texts[-1] > 0:
            frequency = np.bincount(
                count_pairs(texts[self.rows], self.columns)[1], minlength=self.size
            )
        rarity = np.log((len(sentences) + 1) / np.maximum(in_sentences, 1))
        scores: Floats = (frequency - 1 + _FIRST_TEXT) * rarity
        return scores

    def is_noun(self, lemma: int) -> bool:
        if lemma not in self._nouns:
            occurrences, nouns = self._occurrences[lemma], self._noun_uses(lemma)
            uses = [Use(*place) for place in self.tokens.places(spread(nouns, _SAMPLES))]
            self._nouns[lemma] = 2 * len(nouns) >= len(occurrences) and (
                uses[0].sentence.language in self.tagged_languages or noun_chance(uses) >= LIKELY
            )
        return self._nouns[lemma]

    def is_vague(self, lemma: int) -> bool:
        """Whether a noun is one like "way", which names no subject."""
        return bool(self._roles[self._noun_uses(lemma)[0]] == Role.VAGUE)

    def spelling(self, lemma: int) -> str:
        """A noun's commonest spelling."""
        places = self.tokens.places(spread(self._noun_uses(lemma), 50))
        return Counter(s.words[position].text for s, position in places).most_common(1)[0][0]

    def _noun_uses(self, lemma: int) -> Integers:
        occurrences = self._occurrences[lemma]
        return occurrences[self._may_be_noun[occurrences]]
