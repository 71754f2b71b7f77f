"""The sections that a summary will have, each with its share of the length and its candidates."""

from collections.abc import Sequence
from typing import NamedTuple

from simba_ls.summary.auto import pools
from simba_ls.summary.auto.front import defining_page, front_page
from simba_ls.summary.auto.manuals import Placed, rated_terms
from simba_ls.summary.auto.subjects import Subject, find_subjects
from simba_ls.summary.auto.texts import Text, Vectors, is_manual, weight_of
from simba_ls.summary.request import Request

_SHORTEST_SECTION = 32  # words
_SHORTEST_PART = 22
_USUAL_SECTIONS = 12  # more are opened only when each can have a long paragraph
_LONG_SECTION = 120
_MOST_SECTIONS = 40
_SLIGHT_LANGUAGE = 0.1  # of the main language's weight
_OPENING_SHARE = 0.08
_EVENING = 0.6  # the power of a subject's weight that its share follows


class Part(NamedTuple):
    """A section, or one of the subjects that share a section."""

    section: Subject
    subject: Subject
    share: float
    pool: pools.Pool
    is_opening: bool = False


def plan(texts: Sequence[Text], request: Request) -> list[Part]:
    length, progress = request.budget.words, request.progress
    most = min(length // _SHORTEST_SECTION, max(_USUAL_SECTIONS, length // _LONG_SECTION))
    languages = _by_language(texts)
    if most < 2 * len(languages):
        slight = _SLIGHT_LANGUAGE * weight_of(languages[0])
        languages = [members for members in languages if weight_of(members) >= slight]
    total = sum(map(weight_of, languages))
    opening: list[Part] = []
    subjects: list[tuple[Subject, Vectors]] = []
    for members in languages:
        vectors = Vectors(members, progress)
        room = round(min(most, _MOST_SECTIONS) * weight_of(members) / total)
        found, page = [], None
        if members is languages[0] and room > 2 and len(members) > 2:
            page = front_page(members) or (is_manual(members) and defining_page(members, vectors))
        if page:
            others = [text for text in members if text is not page]
            found = find_subjects(others, room - 1, vectors, progress)
        if page and len(found) > 1:
            opening = [_opening(page, members, max(_OPENING_SHARE, 1 / room), vectors, request)]
        else:
            found = find_subjects(members, room, vectors, progress)
        subjects += [(subject, vectors) for subject in found]

    weights = [_claim(subject) for subject, _ in subjects]
    for number, (subject, _) in enumerate(subjects):
        if number and subject.gathers and not subject.is_chapter:  # odds and ends never lead
            weights[number] = min(weights[number], max(weights[:number]))
    rest = 1 - sum(part.share for part in opening)
    return opening + [
        part
        for (subject, vectors), weight in zip(subjects, weights, strict=True)
        for part in _parts(subject, rest * weight / sum(weights), vectors, request)
    ]


def _claim(subject: Subject) -> float:
    if subject.is_chapter and subject.gathers:
        return sum(map(_claim, subject.gathers))
    return float(subject.weight**_EVENING)


def focused_plan(relevant: Sequence[tuple[Text, Placed]], request: Request) -> list[Part]:
    """One section for each language in which something bears on the question."""
    parts = []
    best: dict[Text, float] = {}
    for text, placed in relevant:
        best[text] = max(best.get(text, 0.0), placed.prior)
    for texts in _by_language(list(best)):
        vectors = Vectors(texts, request.progress)
        subject = rated_terms(vectors.mean(sorted(texts, key=lambda text: -best[text])[:5]))
        own = [entry for entry in relevant if entry[0].language == texts[0].language]
        share = sum(best[text] for text in texts) / sum(best.values())
        length = int(share * request.budget.words)
        pool = pools.placed_pool(own, length, subject, len(texts) == 1, vectors, request.progress)
        parts.append(Part(Subject(texts), Subject(texts), share, pool))
    return parts


def _by_language(texts: Sequence[Text]) -> list[list[Text]]:
    languages: dict[str, list[Text]] = {}
    for text in texts:
        languages.setdefault(text.language, []).append(text)
    return sorted(languages.values(), key=weight_of, reverse=True)


def _opening(
    page: Text, texts: Sequence[Text], share: float, vectors: Vectors, request: Request
) -> Part:
    length = int(share * request.budget.words)
    pool = pools.opening_pool(page, len(texts), length, vectors, request.progress)
    return Part(Subject(texts), Subject([page]), share, pool, is_opening=True)


def _parts(section: Subject, share: float, vectors: Vectors, request: Request) -> list[Part]:
    subjects = section.gathers or [section]
    room = max(1, round(share * request.budget.words / _SHORTEST_PART))
    heaviest = max(subject.weight for subject in subjects)
    weighty = [subject for subject in subjects if subject.weight >= heaviest / 5]
    kept = sorted(weighty, key=lambda subject: -subject.weight)[:room]
    shares = [(s, share * _claim(s) / sum(map(_claim, kept))) for s in subjects if s in kept]
    return [Part(section, s, own, _pool(s, own, vectors, request)) for s, own in shares]


def _pool(subject: Subject, share: float, vectors: Vectors, request: Request) -> pools.Pool:
    texts, length = subject.texts, max(1, round(share * request.budget.words))
    if pools.suits_reports(texts, length):
        return pools.report_pool(texts, length, share, vectors, request.progress)
    lead = texts[0] if subject.is_chapter else front_page(texts, subject.folder)
    return pools.manual_pool(texts, length, lead, vectors, request.progress)
