"""The sentences that compete for one section. Their number follows the section's length."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from simba_ls.model import BlockKind, Progress, Sentence, WordKind
from simba_ls.summary.auto import manuals, reports
from simba_ls.summary.auto.grouping import MOST_MERGED, share_a_theme
from simba_ls.summary.auto.manuals import Placed
from simba_ls.summary.auto.selection import Candidate, Objective
from simba_ls.summary.auto.standalone import Standing, standing
from simba_ls.summary.auto.texts import (
    STAGE,
    Text,
    Vector,
    Vectors,
    dot,
    is_manual,
    size_of,
    spread,
    weight_of,
)

_MOST_READ = 16_000  # words that the model of reports reads, between all the sections
_LONGEST_REPORT_SUMMARY = 1000
_MOST_NEAR_COPIES = 3
_FEW_FILES = 3
_FEW_REPORTS = 20
_LEAD = 0.08  # what a first sentence gains
_FULL_SENTENCE = 7  # words; in news a shorter one is an afterthought, unless room is very short
_OPENING = 80  # sentences
_MOST_PLACED = 2500
_OPENING_LEAST = 0.08  # of the best sentence's prior


class Pool(NamedTuple):
    candidates: list[Candidate]  # the likeliest first
    objective: Objective
    standing: Standing  # of every candidate
    leaning: list[Candidate]  # for when the candidates run out
    files: list[Text]  # the most typical first
    is_report: bool = False


def suits_reports(texts: Sequence[Text], length: int) -> bool:
    """Whether the texts tell one story, and can be read closely or by their openings."""
    if is_manual(texts) or length > _LONGEST_REPORT_SUMMARY:
        return False
    if len(texts) <= _FEW_FILES:
        return size_of(texts) <= _MOST_READ
    return len(texts) <= _FEW_REPORTS or share_a_theme(spread(texts, MOST_MERGED))


def reports_read(files: Sequence[Text], most: int = _MOST_READ) -> list[list[Sentence]]:
    """The texts; or when they are too long, the openings of the first ones."""
    files = sorted(files[: most // 150], key=lambda text: text.path)
    read, room = {}, most
    for done, text in enumerate(sorted(files, key=lambda text: text.size)):
        read[text] = text.opening(room / (len(files) - done)) or [text.document.sentences[0]]
        room -= sum(len(sentence.words) for sentence in read[text])
    return [read[text] for text in files]


def report_pool(
    texts: Sequence[Text], length: int, share: float, vectors: Vectors, progress: Progress
) -> Pool:
    files = _by_typicality(texts, vectors.mean(texts), vectors, progress)
    read = reports_read([text for text, _ in files], max(3000, int(share * _MOST_READ)))
    evidence = reports.Evidence(read, length, progress)
    text_of = {text.path: text for text in texts}
    sentences = [sentence for text in read for sentence in text]
    ranked = sorted(zip(evidence.promise(), sentences, strict=True), key=lambda pair: -pair[0])
    tiers = _shortlist(
        ((text_of[s.path], Placed(s, _report_prior(s, length))) for _, s in ranked),
        max(40, round(100 * share), length // 2),
        in_manual=False,
        names_itself=len(texts) == 1,
        progress=progress,
    )
    return _pool(tiers, reports.objective(evidence), [text for text, _ in files], is_report=True)


def _report_prior(sentence: Sentence, length: int) -> float:
    """A little for a lead, which was written to be read alone; little for an afterthought."""
    fullness = min(1, len(sentence.words) / min(_FULL_SENTENCE, length / 6))
    return fullness**3 * (1 + _LEAD / (1 + sentence.number))


def manual_pool(
    texts: Sequence[Text],
    length: int,
    lead: Text | None,
    is_alone: bool,
    vectors: Vectors,
    progress: Progress,
) -> Pool:
    """`lead` is the page that introduces the others. `is_alone`: one page has the section."""
    centre = vectors.mean(texts)
    files = _by_typicality(texts, centre, vectors, progress)
    if lead:
        files = [(lead, 1.5), *(file for file in files if file[0] is not lead)]
    named = lead or (texts[0] if len(texts) == 1 else None)
    subject = manuals.rated_terms(centre, named.title_terms if named else ())
    # Among many files, only the openings of the most typical have a chance.
    depth = None if len(texts) <= _FEW_FILES else max(_OPENING, 2 * length // len(texts))
    placed: list[tuple[Text, Placed]] = []
    for done, (text, typicality) in enumerate(files):
        for sentence, prior, heading in islice(manuals.placed_sentences(text), depth):
            if sentence.number % 1000 == 0:
                progress(STAGE, done, len(files))
            placed.append((text, Placed(sentence, prior * typicality, heading)))
        if done >= _FEW_FILES and len(placed) > max(_MOST_PLACED, length):
            break
    pool = placed_pool(placed, length, subject, is_alone, vectors, progress)
    return pool._replace(files=[text for text, _ in files])


def opening_pool(page: Text, pages: int, length: int, vectors: Vectors, progress: Progress) -> Pool:
    """The first lines of a front page, rated by the words that the whole workspace uses."""
    widespread = {
        term: count**0.7 * (vectors.holders[term] / pages) for term, count in page.terms.items()
    }
    subject = manuals.rated_terms(widespread, page.title_terms)
    entries = list(islice(manuals.placed_sentences(page), _OPENING))
    blocks = (entry.sentence.block for entry in entries)
    first = next((block for block in blocks if block.kind is BlockKind.PARAGRAPH), None)
    placed = [
        (page, e._replace(prior=e.prior * (1 + (e.sentence.block is first)))) for e in entries
    ]
    pool = placed_pool(placed, length, subject, True, vectors, progress, in_survey=True)
    # The rest of a front page is housekeeping, and no better for there being room.
    least = max(candidate.prior for candidate in pool.candidates) * _OPENING_LEAST
    return pool._replace(candidates=[c for c in pool.candidates if c.prior >= least], leaning=[])


def placed_pool(
    placed: Sequence[tuple[Text, Placed]],
    length: int,
    subject: Vector,
    names_itself: bool,
    vectors: Vectors,
    progress: Progress,
    in_survey: bool = False,
) -> Pool:
    def promise(sentence: Sentence, prior: float) -> float:
        rated = sum([subject.get(word.stem, 0.0) for word in sentence.words])
        return prior * (0.06 + rated / (len(sentence.words) + 5))

    in_survey = in_survey or not names_itself
    rated = []
    for done, (text, entry) in enumerate(placed):
        if done % 1000 == 0:
            progress(STAGE, done, len(placed))
        entry = entry if in_survey else manuals.on_its_own_page(entry)
        rated.append((promise(entry.sentence, entry.prior), text, entry))
    rated.sort(key=itemgetter(0), reverse=True)
    ranked = [(text, entry) for _, text, entry in rated]
    tiers = _shortlist(ranked, max(80, length // 4), True, names_itself, progress)
    text_of = {text.path: text for text, _ in ranked}

    @cache
    def terms_in(text: Text) -> Vector:
        own = manuals.rated_terms(vectors[text], text.title_terms)
        return {term: max(0.55 * rating, subject.get(term, 0.0)) for term, rating in own.items()}

    best = tiers[min(tiers)]
    for done, candidate in enumerate(best):
        progress(STAGE, done, len(best))
        sentence, prior = candidate.source, candidate.prior
        prior *= manuals.wording(sentence, terms_in(text_of[sentence.path]), in_survey)
        if in_survey:  # it must speak of the subject, and not only of its own page
            prior *= min(1, 0.2 + 1.5 * max(subject.get(w.stem, 0.0) for w in sentence.words))
        best[done] = candidate._replace(prior=prior)
    best.sort(key=lambda candidate: -promise(candidate.source, candidate.prior))
    if in_survey:
        objective = manuals.survey_objective(subject, len(text_of))
    else:
        objective = manuals.page_objective(ranked[0][0], subject)
    return _pool(tiers, objective, list(text_of.values()))


def _by_typicality(
    texts: Sequence[Text], centre: Vector, vectors: Vectors, progress: Progress
) -> list[tuple[Text, float]]:
    """The texts that best stand for all of them come first, each with a factor of at most 1."""
    scores = []
    own_part = 0.7 / weight_of(texts)
    for done, text in enumerate(texts):
        progress(STAGE, done, len(texts))
        # Most of what a text itself adds to the centre is no sign that it is like the others.
        likeness = dot(vectors[text], centre) - own_part * text.weight
        scores.append(max(likeness, 0) * min(text.weight, 30) + 1e-9)
    highest = max(scores)
    factors = [score / highest for score in scores]
    return sorted(zip(texts, factors, strict=True), key=lambda file: -file[1])


def _shortlist(
    ranked: Iterable[tuple[Text, Placed]],
    wanted: int,
    in_manual: bool,
    names_itself: bool,
    progress: Progress,
) -> dict[Standing, list[Candidate]]:
    """The first sentences by their standing, until enough stand alone."""
    tiers: dict[Standing, list[Candidate]] = {}
    wordings: Counter[tuple[str, ...]] = Counter()
    tried = 0
    for text, (sentence, prior, _) in ranked:
        progress(STAGE, tried, 20 * wanted)
        wording = tuple([w.stem for w in sentence.words if w.kind is not WordKind.NUMBER])
        wordings[wording] += 1
        if wordings[wording] > _MOST_NEAR_COPIES:
            continue
        tier = standing(sentence, in_manual, names_itself)
        if text.is_template(sentence):
            tier = max(tier, Standing.BOILERPLATE)
        tiers.setdefault(tier, []).append(Candidate(sentence, sentence.text, sentence.words, prior))
        tried += 1
        if len(tiers.get(Standing.ALONE, ())) >= wanted or tried >= 20 * wanted:
            break
    return tiers


def _pool(
    tiers: dict[Standing, list[Candidate]],
    objective: Objective,
    files: list[Text],
    is_report: bool = False,
) -> Pool:
    best = min(tiers)
    candidates = tiers.pop(best)
    return Pool(candidates, objective, best, tiers.get(Standing.LEANING, []), files, is_report)
