"""The sections that a summary will have, each with its share of the length and its candidates."""

from collections.abc import Sequence
from typing import NamedTuple

from simba_ls.summary.auto import pools
from simba_ls.summary.auto.front import defining_page, front_page
from simba_ls.summary.auto.manuals import Placed, rated_terms
from simba_ls.summary.auto.subjects import Subject, find_subjects
from simba_ls.summary.auto.texts import Text, Vectors, is_manual, spread, weight_of
from simba_ls.summary.request import Request

_SHORTEST_SECTION = 28  # words
_SHORTEST_PART = 22
_USUAL_SECTIONS = 12  # more are opened only when each can have a long paragraph
_LONG_SECTION = 120
_MOST_SECTIONS = 40
_MOST_TEXTS = 4000  # an even sample of so many shows the subjects as well as all would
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
    length = request.budget.words
    most = min(length // _SHORTEST_SECTION, max(_USUAL_SECTIONS, length // _LONG_SECTION))
    languages = _by_language(texts)
    if most < 2 * len(languages):
        slight = _SLIGHT_LANGUAGE * weight_of(languages[0])
        languages = [members for members in languages if weight_of(members) >= slight]
    total = sum(map(weight_of, languages))
    parts = []
    for members in languages:
        share = weight_of(members) / total
        room = round(min(most, _MOST_SECTIONS) * share)
        parts += _language_plan(members, share, room, members is languages[0], request)
    return parts


def _language_plan(
    texts: Sequence[Text], share: float, most: int, opens: bool, request: Request
) -> list[Part]:
    front = front_page(texts)
    main = [text for text in texts if not text.is_aside]
    if 2 * weight_of(main) > weight_of(texts):
        texts = main
    sample = spread(texts, max(_MOST_TEXTS, request.budget.words))
    if front and front not in sample:
        sample = sorted([*sample, front], key=lambda text: text.path)
    vectors = Vectors(sample, request.progress)
    parts, subjects, page = [], [], None
    if opens and most > 2 and len(texts) > 2:
        page = front or (is_manual(sample) and defining_page(sample, vectors))
    if page:
        others = [text for text in sample if text is not page]
        subjects = find_subjects(others, most - 1, vectors, request.progress)
    if page and len(subjects) > 1:
        parts.append(
            _opening(page, sample, share * max(_OPENING_SHARE, 1 / most), vectors, request)
        )
        share -= parts[0].share
    else:
        subjects = find_subjects(sample, most, vectors, request.progress)
        subjects.sort(key=lambda subject: front not in subject.texts)
    claims = [_claim(subject) for subject in subjects]
    if len(subjects) > 1 and subjects[-1].gathers and not subjects[-1].is_chapter:
        claims[-1] = min(claims[-1], max(claims[:-1]))  # odds and ends never outweigh the rest
    for subject, claim in zip(subjects, claims, strict=True):
        parts += _parts(subject, share * claim / sum(claims), vectors, request)
    return parts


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
    return [Part(section, s, own, _pool(s, section, own, vectors, request)) for s, own in shares]


def _pool(
    subject: Subject, section: Subject, share: float, vectors: Vectors, request: Request
) -> pools.Pool:
    texts, length = subject.texts, max(1, round(share * request.budget.words))
    if pools.suits_reports(texts, length):
        return pools.report_pool(texts, length, share, vectors, request.progress)
    lead = texts[0] if subject.is_chapter else front_page(texts, subject.folder)
    return pools.manual_pool(
        texts, length, lead, len(section.texts) == 1, vectors, request.progress
    )
