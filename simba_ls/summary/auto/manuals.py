"""What matters in documentation. Its structure says so, and repetition does not.

Writers put the gist first: in a file, under a heading and in a paragraph. The sentences that say
what a thing is, or is for, tell a newcomer the most.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from simba_ls.model import BlockKind, Sentence, WordKind
from simba_ls.summary.auto.cues import Cues, cues_of, folded
from simba_ls.summary.auto.selection import Objective
from simba_ls.summary.auto.texts import Text, Vector, terms_of

_KINDS = {BlockKind.PARAGRAPH: 1.0, BlockKind.LIST_ITEM: 0.4, BlockKind.HEADING: 0.001}
_OTHER_KIND = 0.2
_LONGEST_SUBJECT = 6  # words before "is a"
_REPEATED = 0.45  # the worth of a term each further time that the summary has it


class Placed(NamedTuple):
    sentence: Sentence
    prior: float
    heading: Sentence | None = None  # the nearest above it


def placed_sentences(text: Text) -> Iterator[Placed]:
    """Each sentence, with how much its place speaks for it."""
    cues = cues_of(text.language)
    outline: list[tuple[int, float]] = []  # each open heading's level, and its factor
    heading = block = None
    section = 1.0
    in_file = in_section = in_block = 0
    for sentence in text.document.sentences:
        kind = sentence.block.kind
        if kind is BlockKind.HEADING:
            heading, in_section, level = sentence, 0, sentence.block.level
            outline = [entry for entry in outline if entry[0] < level]
            section = 1.0 if sentence.number == 0 else _heading_factor(sentence, cues)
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


def _heading_factor(heading: Sentence, cues: Cues) -> float:
    words = [word.folded for word in heading.words if word.kind is not WordKind.NUMBER]
    if len(words) <= 5 and cues.asides.find(words):
        return 0.1
    if cues.overviews.at(words):
        return 1.8
    return 1.3 if cues.reasons.is_exactly(words) else 1.0


def wording(sentence: Sentence, subject: Mapping[str, float]) -> float:
    """A factor for how well a sentence informs a newcomer. `subject` rates terms from 0 to 1."""
    cues, words = cues_of(sentence.language), folded(sentence)
    factor = 1 + 1.5 * defines(sentence, subject)
    if cues.purposes.find(words):
        factor *= 1.3
    factor *= 0.55 ** len(cues.continuations.find(words))
    factor *= 0.6 ** min(2, len(cues.persons.find(words)))
    factor *= 0.6 ** len(cues.pronouns.find(words[:6]))
    kinds = [word.kind for word in sentence.words]
    factor *= 0.85 ** (kinds.count(WordKind.IDENTIFIER) + kinds.count(WordKind.NUMBER))
    factor *= min(1, len(words) / 13) ** 2 * min(1, 32 / len(words))
    if sentence.block.leads_in and sentence.text_end >= len(sentence.block.text.rstrip()):
        factor *= 0.6
    return factor


def defines(sentence: Sentence, subject: Mapping[str, float]) -> float:
    """How central the thing is that a sentence defines; 0 if it is no definition."""
    cues, words = cues_of(sentence.language), folded(sentence)
    if cues.definer_comes_last:
        verbs = [3] if cues.definers.find(words[-2:]) else []
    else:
        verbs = cues.definers.find(words[: _LONGEST_SUBJECT + 3])
    if not verbs or verbs[0] > _LONGEST_SUBJECT:
        return 0.0
    rated = [subject.get(term, 0.0) for term in terms_of(sentence.words[: verbs[0]])]
    return (max(rated) + sum(rated) / len(rated)) / 2 if rated else 0.0


def rated_terms(vector: Vector, titles: Sequence[str] = ()) -> Vector:
    """Terms from 0 to 1, by their weight in a vector or their being in a title."""
    highest = max(vector.values(), default=1.0)
    rated = {term: weight / highest for term, weight in vector.items()}
    return rated | {term: max(0.7, rated.get(term, 0.0)) for term in titles if term in vector}


def objective(subject: Mapping[str, float], same_file: float) -> Objective:
    def worth(term: Hashable, earlier: int) -> float:
        return (0.08 + subject.get(cast(str, term), 0.0) * _REPEATED**earlier) / (1 + earlier / 4)

    return Objective(terms_of, worth, 0.8, same_file, lowest_filler=0.5)
