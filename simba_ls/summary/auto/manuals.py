"""What matters in documentation. Its structure says so, and repetition does not.

Writers put the gist first: in a file, under a heading and in a paragraph. The sentences that say
what a thing is, or is for, tell a newcomer the most. The factors are not fitted: they were set by
reading summaries, and with `python -m benchmarks.technical`.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import log1p
from typing import NamedTuple, cast

from simba_ls.language.words import read_words
from simba_ls.model import BlockKind, Sentence, WordKind
from simba_ls.summary.auto.cues import Cues, cues_of, folded
from simba_ls.summary.auto.reports import Concept, concepts_of
from simba_ls.summary.auto.selection import Objective
from simba_ls.summary.auto.standalone import speaks_of_itself
from simba_ls.summary.auto.texts import Text, Vector, terms_of

_KINDS = {BlockKind.PARAGRAPH: 1.0, BlockKind.LIST_ITEM: 0.4, BlockKind.HEADING: 0.001}
_OTHER_KIND = 0.2
_OVERVIEW = 2.5  # under "Abstract" or the like
_INTRODUCTION = 1.2  # under no heading but the title
_SAMPLED_FOR_PHRASES = 1500  # sentences
_LONGEST_SUBJECT = 6  # words before "is a"


class Placed(NamedTuple):
    sentence: Sentence
    prior: float
    heading: Sentence | None = None  # the nearest above it


def placed_sentences(text: Text) -> Iterator[Placed]:
    """Each sentence, with how much its place speaks for it."""
    cues = cues_of(text.language)
    outline: list[tuple[int, float]] = []  # each open heading's level, and its factor
    heading = block = None
    section = _INTRODUCTION
    in_file = in_section = in_block = 0
    for sentence in text.document.sentences:
        kind = sentence.block.kind
        if kind is BlockKind.HEADING:
            heading, in_section, level = sentence, 0, sentence.block.level
            outline = [entry for entry in outline if entry[0] < level]
            section = _INTRODUCTION if sentence.number == 0 else _heading_factor(sentence, cues)
            if outline:
                section *= min(1.0, outline[-1][1]) * (0.8 if len(outline) > 1 else 1)
            outline.append((level, section))
        in_block = in_block + 1 if sentence.block is block else 0
        block = sentence.block
        prior = _KINDS.get(kind, _OTHER_KIND) * section / text.copies(sentence) ** 2
        prior *= (0.2 + 8 / (10 + in_file)) * (0.5 + 1 / (2 + in_section))
        prior *= 0.6 + 0.4 / (1 + in_block)
        yield Placed(sentence, prior, heading)
        if kind is not BlockKind.HEADING and section > 0.2 and not text.is_template(sentence):
            in_file += kind is BlockKind.PARAGRAPH
            in_section += 1


def on_its_own_page(placed: Placed) -> Placed:
    """Among many files only an opening speaks for its file, but one page is read to its end."""
    sentence, prior, heading = placed
    factor = 1.0
    if heading is None or heading.number == 0:
        factor = 1.8 if sentence.number <= 1 else 1.3
    return Placed(sentence, factor * prior**0.4, heading)


def _heading_factor(heading: Sentence, cues: Cues) -> float:
    words = [word.folded for word in heading.words if word.kind is not WordKind.NUMBER]
    if cues.asides.is_exactly(words) or cues.aside_words.find(words):
        return 0.1
    if cues.overviews.at(words):
        return _OVERVIEW
    return 1.5 if cues.reasons.is_exactly(words) else 1.0


def wording(sentence: Sentence, subject: Mapping[str, float], in_survey: bool) -> float:
    """A factor for how well a sentence informs a newcomer. `subject` rates terms from 0 to 1.

    In a survey of many files, a sentence has less around it, and must be all the more general.
    """
    cues, words = cues_of(sentence.language), folded(sentence)
    definition = defines(sentence, subject)
    factor = min(1, len(words) / (13 - 4 * definition)) ** 2 * min(1, 32 / len(words))
    states_purpose = bool(cues.purposes.find(words))
    factor *= 1.4 if states_purpose else 1
    ties = len(cues.continuations.find(words)) + len(cues.pronouns.find(words[:8]))
    ties += 0 if states_purpose else min(2, len(cues.persons.find(words)))  # "we propose"
    detail = _detail(sentence, words, cues)
    if not in_survey:
        factor *= 2.3 if speaks_of_itself(sentence) else 1
        return float(factor * 0.75**ties * detail**0.15 * (1 + 0.3 * definition))
    if _needs_a_setting(sentence, words, cues):
        factor *= 0.2 if definition > 0.5 else 0.1
    if cues.opinions.find(words) or cues.changes.find(words):
        factor *= 0.3
    topic = max(subject.get(word.stem, 0.0) for word in sentence.words[:4])
    return float(factor * 0.45 ** (ties**1.4) * detail**1.3 * (1 + 0.5 * topic + 2 * definition))


def _needs_a_setting(sentence: Sentence, words: Sequence[str], cues: Cues) -> bool:
    """As in "The valve is open", "The RFC describes valves" and "If it freezes, wait"."""
    if cues.articles.at(words):
        return cues.purposes.at(words, 2) or all(w.text.islower() for w in sentence.words[1:3])
    return cues.details.at(words)


def _detail(sentence: Sentence, words: Sequence[str], cues: Cues) -> float:
    """A factor against conditions, code, figures, steps, exclamations and lead-ins."""
    technical = sum(word.kind in (WordKind.IDENTIFIER, WordKind.NUMBER) for word in sentence.words)
    factor = 0.8 ** len(cues.details.find(words)) * 0.85**technical
    if cues.orders.at(words):
        factor *= 0.3
    elif not _has_main_verb(words, cues):
        factor *= 0.5
    block = sentence.block
    if block.text[sentence.text_end - 1] == "!":
        factor *= 0.2
    if block.leads_in and sentence.text_end >= len(block.text.rstrip()):
        factor *= 0.6
    return factor


def _has_main_verb(words: Sequence[str], cues: Cues) -> bool:
    """False for "A tool that builds wheels.", and also for sentences with a rarer verb."""
    clause = words[: min(cues.relatives.find(words), default=len(words))]
    return not cues.verbs or any(
        verbs.find(clause) for verbs in (cues.verbs, cues.definers, cues.purposes)
    )


def page_objective(text: Text, subject: Vector) -> Objective:
    """For one text: its terms, the words of its title, and the phrases that it keeps using."""
    sentences = text.document.sentences
    title = set(concepts_of(read_words(text.title or "", text.language)))
    uses: Counter[Concept] = Counter()
    for sentence in sentences[:: 1 + len(sentences) // _SAMPLED_FOR_PHRASES]:
        if not text.is_template(sentence):
            uses.update(pairwise([word.stem for word in sentence.words]))

    def worth(key: Hashable, earlier: int) -> float:
        concept = cast(Concept, key)
        if len(concept) == 1:
            rating = subject.get(concept[0], 0.0)
            value = 0.05 + 0.7 * rating + 2 * (rating > 0 and concept in title)
        else:
            value = 0.5 * log1p(0.7 * uses[concept]) ** 2 + 4 * (concept in title)
        return value * 0.3**earlier

    return Objective(concepts_of, worth, 0.85, lowest_filler=0.5)


def defines(sentence: Sentence, subject: Mapping[str, float]) -> float:
    """How central the thing is that a sentence defines; 0 if it is no definition."""
    cues, words = cues_of(sentence.language), folded(sentence)
    if cues.definer_comes_last:
        verbs = [3] if cues.definers.find(words[-2:]) else []
    else:
        verbs = cues.definers.find(words[: _LONGEST_SUBJECT + 3])
    if not verbs or verbs[0] > _LONGEST_SUBJECT or cues.participles.at(words, verbs[0] + 1):
        return 0.0
    rated = [subject.get(term, 0.0) for term in terms_of(sentence.words[: verbs[0]])]
    return (max(rated) + sum(rated) / len(rated)) / 2 if rated else 0.0


def rated_terms(vector: Vector, titles: Sequence[str] = ()) -> Vector:
    """Terms from 0 to 1, by their weight in a vector or their being in a title."""
    highest = max(vector.values(), default=1.0)
    rated = {term: weight / highest for term, weight in vector.items()}
    return rated | {term: max(0.7, rated.get(term, 0.0)) for term in titles if term in vector}


def survey_objective(subject: Vector, files: int) -> Objective:
    """For several texts: the terms that they have in common, from as many of them as may be."""

    def worth(term: Hashable, earlier: int) -> float:
        return (0.035 + subject.get(cast(str, term), 0.0) * 0.45**earlier) / (1 + earlier / 4)

    return Objective(terms_of, worth, 0.7, 0.6 if files > 3 else 0.85, lowest_filler=0.5)
