"""Where the workspace's topics show in one document. The topics may be older than its text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from statistics import median

from simba_ls.language.words import word_spans
from simba_ls.model import Block, BlockKind, Document, Sentence, Topic, Word
from simba_ls.topics.grammar import get_grammar, keyword_form
from simba_ls.topics.nouns import Use

_Found = tuple[Topic, int, int]  # a topic, and the positions of its first word and past its last

_HINTED = (BlockKind.PARAGRAPH, BlockKind.QUOTE, BlockKind.NOTE)
_FEWEST_MENTIONS = 2
_RECENT_PARAGRAPHS = 12
_NOTABLE = 1.5  # mentions of a middling topic that a paragraph's topic must be worth
_MOST_REMEMBERED = 50_000


class _Bases(dict[Word, tuple[str, ...]]):
    """For each word, those of its possible bases that some keyword has, the longest first."""

    def __init__(self, language: str, known: set[str]) -> None:
        self._language, self._known = language, known
        self._openings = {base[:2] for base in known}

    def __missing__(self, word: Word) -> tuple[str, ...]:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        form = keyword_form(word, self._language)
        grammar = get_grammar(self._language)
        bases = list(grammar.links & {word.folded})
        if form and form[:2] in self._openings:  # most words are ruled out here
            bases = grammar.bases(form)[::-1]
        found = self[word] = tuple(base for base in bases if base in self._known)
        return found


class _Matcher:
    """Finds keywords in the sentences of one language."""

    def __init__(self, topics: Sequence[Topic], language: str) -> None:
        topics = [t for t in topics if language in _languages(t)]
        self._by_first: dict[str, list[Topic]] = {}
        for topic in sorted(topics, key=lambda topic: -len(topic.stems)):
            self._by_first.setdefault(topic.stems[0], []).append(topic)
        self._bases = _Bases(language, {stem for topic in topics for stem in topic.stems})
        # An edit leaves the other paragraphs their `words`. Holding them keeps the ids unique.
        self._remembered: dict[int, tuple[tuple[Word, ...], list[_Found]]] = {}

    def find(self, sentence: Sentence) -> list[_Found]:
        if (known := self._remembered.get(id(sentence.words))) is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            known = sentence.words, list(self._search(sentence))
            self._remembered[id(sentence.words)] = known
        return known[1]

    def _search(self, sentence: Sentence) -> Iterator[_Found]:
        bases = list(map(self._bases.__getitem__, sentence.words))
        done = 0
        for first in [position for position, found in enumerate(bases) if found]:
            if first >= done and (topic := self._starting_at(sentence, bases, first)):
                done = first + len(topic.stems)
                yield topic, first, done

    def _starting_at(
        self, sentence: Sentence, bases: list[tuple[str, ...]], first: int
    ) -> Topic | None:
        for base in bases[first]:
            for topic in self._by_first.get(base, ()):
                length = len(topic.stems)
                if length == 1 or (
                    first + length <= len(bases)
                    and all(topic.stems[n] in bases[first + n] for n in range(1, length))
                    and Use(sentence, first, length).is_unbroken
                ):
                    return topic
        return None


def _languages(topic: Topic) -> set[str]:
    """A name such as Rust is one topic in every language that spells it so."""
    return {topic.language, *(sentence.language for sentence in topic.sentences)}


class _Matchers(dict[str, _Matcher]):
    def __init__(self, topics: tuple[Topic, ...]) -> None:
        self._topics = topics
        # One mention of a topic that is everywhere says little.
        self.weights = {t: (t.score / (len(t.sentences) + 1)) ** 0.5 for t in topics}
        self.notable = _NOTABLE * median(self.weights.values() or [0])

    def __missing__(self, language: str) -> _Matcher:
        matcher = self[language] = _Matcher(self._topics, language)
        return matcher

    def count(self, sentences: Iterable[Sentence]) -> Counter[Topic]:
        return Counter([found[0] for s in sentences for found in self[s.language].find(s)])


_matchers = lru_cache(maxsize=1)(_Matchers)


def mentions(sentence: Sentence, topics: Sequence[Topic]) -> list[tuple[Topic, int, int]]:
    """Each keyword in the sentence, with its span in `sentence.block.text`, in order.

    Where keywords start at the same word, the longest is taken.
    """
    found = _matchers(tuple(topics))[sentence.language].find(sentence)
    spans = list(islice(word_spans(sentence), found[-1][2])) if found else []
    return [(topic, spans[first][0], spans[end - 1][1]) for topic, first, end in found]


def main_topics(
    sentences: Sequence[Sentence], topics: Sequence[Topic], limit: int = 3
) -> list[Topic]:
    """What a file or a section is mostly about. A passing mention is not enough."""
    matchers = _matchers(tuple(topics))
    counts = matchers.count(sentences)
    counts += matchers.count(s for s in sentences if s.block.kind is BlockKind.HEADING)
    weights = {t: n * matchers.weights[t] for t, n in counts.items() if n >= _FEWEST_MENTIONS}
    return sorted(weights, key=lambda topic: -weights[topic])[:limit]


def paragraph_topics(document: Document, topics: Sequence[Topic]) -> list[tuple[Block, Topic]]:
    """The paragraphs that turn to another topic.

    A paragraph's topic depends on its own words alone, and is shown unless one of the few before
    it has the same. So an edit can only affect nearby hints of the topic that it adds or removes.
    """
    matchers = _matchers(tuple(topics))
    hints = []
    last_seen: dict[Topic, int] = {}
    for number, (block, found) in enumerate(_paragraphs(document, matchers[document.language])):
        if len(set(found)) == len(found):
            continue
        counts = Counter(found)
        weights = {t: n * matchers.weights[t] for t, n in counts.items() if n >= _FEWEST_MENTIONS}
        topic = max(weights, key=weights.__getitem__)
        if weights[topic] >= matchers.notable:
            if topic not in last_seen or number - last_seen[topic] > _RECENT_PARAGRAPHS:
                hints.append((block, topic))
            last_seen[topic] = number
    return hints


def _paragraphs(document: Document, matcher: _Matcher) -> list[tuple[Block, list[Topic]]]:
    """Each paragraph, with a topic for each mention in it."""
    paragraphs: list[tuple[Block, list[Topic]]] = []
    for sentence in document.sentences:
        if sentence.block.kind in _HINTED:
            if not paragraphs or paragraphs[-1][0] is not sentence.block:
                paragraphs.append((sentence.block, []))
            paragraphs[-1][1].extend([mention[0] for mention in matcher.find(sentence)])
    return paragraphs
