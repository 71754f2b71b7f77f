"""Documents as the summary sees them: a size, a title and terms, without their templates."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from operator import itemgetter

from simba_ls.language.words import read_words
from simba_ls.model import (
    OPAQUE,
    BlockKind,
    Document,
    Documents,
    Progress,
    Sentence,
    Word,
    WordKind,
)
from simba_ls.summary.auto.cues import cues_of

STAGE = "Summarizing"
Vector = dict[str, float]

_TEMPLATE_FILES = 4  # fewer copies are a story that several papers ran
_WORDS_PROFILED = 400_000  # between all the texts; a text's opening shows what it is about
_FEWEST_PROFILED = 800
_MANUAL_HEADINGS = 3
_IN_TITLE = 4.0  # about as much as seven more uses
_TITLE_FIELD = re.compile(r"""^title:[ \t]*["']?([^\r\n>|]+?)["']?[ \t]*\r?$""", re.I | re.M)
_TERM_KINDS = (WordKind.CONTENT, WordKind.IDENTIFIER)


def terms_of(words: Iterable[Word]) -> list[str]:
    return [word.stem for word in words if word.kind in _TERM_KINDS]


def name_words(name: str) -> list[str]:
    """The words of a file's or a folder's name, without its numbering."""
    return [word for word in re.findall(r"[^\W_]+", name.lower()) if word.isalpha()]


class Text:
    def __init__(self, document: Document, copies: Mapping[str, int], most_profiled: int) -> None:
        self.document, self.path, self.language = document, document.path, document.language
        self._copies = copies
        self.size = 0  # in words
        self.headings: list[Sentence] = []
        profiled: list[Word] = []
        for sentence in document.sentences:
            if sentence.block.kind is BlockKind.HEADING:
                self.headings.append(sentence)
            if copies[sentence.key] < _TEMPLATE_FILES:
                if self.size < most_profiled:
                    profiled += sentence.words
                self.size += len(sentence.words)
        self.terms = Counter(terms_of(profiled))
        # A long file matters more than a short one, but not in proportion.
        self.weight = math.sqrt(self.size + 1)
        self.name = name_words(os.path.splitext(os.path.basename(self.path))[0])
        self.is_aside = any(
            cues_of(code).side_pages.at(self.name) for code in {"en", self.language}
        )
        if self.is_aside:  # a licence or a change log
            self.weight *= 0.1

    def copies(self, sentence: Sentence) -> int:
        """How many different files hold the sentence."""
        return self._copies[sentence.key]

    def is_template(self, sentence: Sentence) -> bool:
        return self._copies[sentence.key] >= _TEMPLATE_FILES

    def opening(self, words: float) -> list[Sentence]:
        """Its own sentences, until they have so many words."""
        kept = []
        for sentence in self.document.sentences:
            if words <= 0:
                break
            if not self.is_template(sentence):
                kept.append(sentence)
                words -= len(sentence.words)
        return kept

    @cached_property
    def is_organized(self) -> bool:
        """Whether it has sections, or a title and then code or lists."""
        if self.document.format == "plain":  # its headings are guesses, which captions also pass
            return len(self.headings) >= 2 * _MANUAL_HEADINGS
        if len(self.headings) >= _MANUAL_HEADINGS or not self.headings:
            return bool(self.headings)
        return any(
            block.leads_in or any(inline.kind in OPAQUE for inline in block.inlines)
            for block in (sentence.block for sentence in self.document.sentences[:50])
        )

    @cached_property
    def title(self) -> str | None:
        """The title in its header fields, or else a first heading that no other one equals."""
        source = self.document.source
        if re.match(r"---|\w+: ", source) and (field := _TITLE_FIELD.search(source[:1000])):
            return field[1].replace("`", "")
        if self.headings and self.headings[0].number < 3:
            first, *rest = self.headings
            if all(heading.block.level > first.block.level for heading in rest):
                return first.text
        return None

    @cached_property
    def title_terms(self) -> list[str]:
        return list(dict.fromkeys(terms_of(read_words(self.title or "", self.language))))


def folder_of(texts: Sequence[Text]) -> str:
    """The deepest folder that has all the texts. Unsaved ones have just a name, and no folder."""
    paths = [text.path for text in texts]
    pairs = zip(min(paths).split(os.sep)[:-1], max(paths).split(os.sep)[:-1], strict=False)
    return os.sep.join(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def read_texts(documents: Documents, progress: Progress) -> list[Text]:
    # Whole copies are no sign of a template, nor are versions, which share a name and a first line.
    pages: dict[tuple[str, str], set[str]] = {}
    wordings: set[tuple[str, ...]] = set()
    for done, (path, document) in enumerate(documents.items()):
        progress(STAGE, done, len(documents))
        wording = tuple([sentence.key for sentence in document.sentences])
        if wording not in wordings:
            wordings.add(wording)
            pages.setdefault((os.path.basename(path), wording[0]), set()).update(wording)
    copies = Counter(key for keys in pages.values() for key in keys)
    most_profiled = max(_FEWEST_PROFILED, _WORDS_PROFILED // len(documents))
    texts = []
    for done, document in enumerate(documents.values()):
        progress(STAGE, done, len(documents))
        texts.append(Text(document, copies, most_profiled))
    return texts


def is_manual(texts: Sequence[Text]) -> bool:
    """Whether the texts are mostly organized under headings, as news and remarks are not."""
    organized = [text for text in texts if text.is_organized]
    return 2 * weight_of(organized) > weight_of(texts) and 3 * len(organized) > len(texts)


def size_of(texts: Iterable[Text]) -> int:
    return sum(text.size for text in texts)


def weight_of(texts: Iterable[Text]) -> float:
    return sum(text.weight for text in texts)


class Vectors(dict[Text, Vector]):
    """Each text's most telling terms, as a vector of length 1. It is worked out on demand."""

    def __init__(self, texts: Sequence[Text], progress: Progress) -> None:
        self.holders: Counter[str] = Counter()  # how many texts have each term
        for done, text in enumerate(texts):
            progress(STAGE, done, len(texts))
            self.holders.update(text.terms.keys())
        # Among a few texts, a word that all of them use may well be their subject.
        self.rarity = {
            term: math.log((len(texts) + 10) / (count + 1)) for term, count in self.holders.items()
        }

    def __missing__(self, text: Text) -> Vector:
        rarity = self.rarity
        weights = {term: count**0.7 * rarity[term] for term, count in text.terms.items()}
        for term in text.title_terms:
            if term in weights:
                weights[term] += _IN_TITLE * rarity[term]
        vector = self[text] = unit(strongest(weights, 60))
        return vector

    def mean(self, texts: Sequence[Text]) -> Vector:
        """The weighted mean of the texts' vectors; for very many texts, of a sample."""
        sample = spread(texts, 300)
        total, mean = weight_of(sample), dict[str, float]()
        for text in sample:
            share = text.weight / total
            for term, weight in self[text].items():
                mean[term] = mean.get(term, 0.0) + share * weight
        return mean


def spread(texts: Sequence[Text], most: int) -> Sequence[Text]:
    return texts[:: math.ceil(len(texts) / most)]


def strongest(vector: Vector, most: int) -> Vector:
    if len(vector) <= most:
        return vector
    return dict(sorted(vector.items(), key=itemgetter(1), reverse=True)[:most])


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


def dot(one: Vector, other: Vector) -> float:
    if len(one) > len(other):
        one, other = other, one
    return sum([weight * other[term] for term, weight in one.items() if term in other])
