"""The sentences that compete for one section. Their number follows the section's length."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simba_ls.language.words import read_words
from simba_ls.model import Progress, Sentence, WordKind
from simba_ls.summary.auto import manuals, reports
from simba_ls.summary.auto.manuals import Placed
from simba_ls.summary.auto.selection import Candidate, Objective
from simba_ls.summary.auto.standalone import Standing, standing
from simba_ls.summary.auto.texts import STAGE, Text, Vector, Vectors, dot, terms_of

_MOST_READ = 16_000  # words that the model of reports reads, between all the sections
_LONGEST_REPORT_SUMMARY = 1000
_MOST_NEAR_COPIES = 3


class Pool(NamedTuple):
    candidates: list[Candidate]  # the likeliest first
    objective: Objective
    standing: Standing  # of every candidate
    spares: dict[Standing, list[Candidate]]  # those that stand worse
    files: list[Text]  # the most typical first
    is_report: bool = False


def suits_reports(texts: Sequence[Text], length: int) -> bool:
    """Whether running text is short enough to be read closely, or at least has many openings."""
    short = sum(text.size for text in texts) <= _MOST_READ
    return length <= _LONGEST_REPORT_SUMMARY and (short or len(texts) > 3)


def reports_read(files: Sequence[Text], most: int = _MOST_READ) -> list[list[Sentence]]:
    """The texts; or when they are too long, the openings of the first ones."""
    files = sorted(files[: most // 150], key=lambda text: text.path)
    read, room = {}, most
    for done, text in enumerate(sorted(files, key=lambda text: text.size)):
        kept, size = [], 0
        for sentence in text.document.sentences:
            if size >= room / (len(files) - done):
                break
            if not text.is_template(sentence):
                kept.append(sentence)
                size += len(sentence.words)
        read[text] = kept or [text.document.sentences[0]]
        room -= size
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
        ((text_of[sentence.path], Placed(sentence, 1.0)) for _, sentence in ranked),
        max(100, length // 2),
        in_manual=False,
        names_itself=len(texts) == 1,
        progress=progress,
    )
    return _pool(tiers, reports.objective(evidence), [text for text, _ in files], is_report=True)


def manual_pool(
    texts: Sequence[Text],
    length: int,
    lead: Text | None,
    vectors: Vectors,
    progress: Progress,
) -> Pool:
    """`lead` is the page that introduces the others."""
    centre = vectors.mean(texts)
    files = _by_typicality(texts, centre, vectors, progress)
    if lead:
        files = [(lead, 1.5), *(file for file in files if file[0] is not lead)]
    subject = manuals.rated_terms(
        centre, _title_terms(lead or files[0][0]) if lead or len(texts) == 1 else ()
    )
    placed, read = [], 0
    for text, typicality in files:
        if read > max(30_000, 10 * length) or (len(placed) > 400 and read > 300 * length):
            break
        progress(STAGE, read, 10 * length)
        read += text.size
        for sentence, prior, heading in manuals.placed_sentences(text):
            placed.append((text, Placed(sentence, prior * typicality, heading)))
    pool = placed_pool(placed, length, subject, len(texts) == 1, vectors, progress)
    return pool._replace(files=[text for text, _ in files])


def placed_pool(
    placed: Sequence[tuple[Text, Placed]],
    length: int,
    subject: Vector,
    names_itself: bool,
    vectors: Vectors,
    progress: Progress,
) -> Pool:
    def promise(entry: tuple[Text, Placed]) -> float:
        sentence, prior, _ = entry[1]
        rated = sum([subject.get(word.stem, 0.0) for word in sentence.words])
        return prior * (0.3 + rated / (len(sentence.words) + 5) * 5)

    ranked = sorted(placed, key=promise, reverse=True)
    tiers = _shortlist(ranked, max(80, length // 4), True, names_itself, progress)
    text_of = {text.path: text for text, _ in ranked}
    best = tiers[min(tiers)]
    rated: dict[str, Vector] = {}
    for done, candidate in enumerate(best):
        progress(STAGE, done, len(best))
        path = candidate.source.path
        if path not in rated:
            own = manuals.rated_terms(vectors[text_of[path]], _title_terms(text_of[path]))
            rated[path] = subject | {t: max(0.7 * w, subject.get(t, 0.0)) for t, w in own.items()}
        factor = manuals.wording(candidate.source, rated[path])
        best[done] = candidate._replace(prior=candidate.prior * factor)
    best.sort(key=lambda c: -promise((text_of[c.source.path], Placed(c.source, c.prior))))
    objective = manuals.objective(subject, same_file=0.6 if len(text_of) > 3 else 0.85)
    return _pool(tiers, objective, list(text_of.values()))


def _title_terms(text: Text) -> list[str]:
    return terms_of(read_words(text.title or "", text.language))


def _by_typicality(
    texts: Sequence[Text], centre: Vector, vectors: Vectors, progress: Progress
) -> list[tuple[Text, float]]:
    """The texts that best stand for all of them come first, each with a factor of at most 1."""
    scores = []
    for done, text in enumerate(texts):
        progress(STAGE, done, len(texts))
        scores.append(dot(vectors[text], centre) * min(text.weight, 30) + 1e-9)
    highest = max(scores)
    factors = [(score / highest) ** 0.7 for score in scores]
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
    return Pool(tiers.pop(best), objective, best, tiers, files, is_report)


def opening_pool(page: Text, pages: int, length: int, vectors: Vectors, progress: Progress) -> Pool:
    """The first lines of a front page, rated by the words that the whole workspace uses."""
    widespread = {
        term: count**0.7 * (vectors.holders[term] / pages) for term, count in page.terms.items()
    }
    subject = manuals.rated_terms(widespread, _title_terms(page))
    placed = [(page, p._replace(prior=p.prior**2)) for p in manuals.placed_sentences(page)]
    return placed_pool(placed, length, subject, True, vectors, progress)
