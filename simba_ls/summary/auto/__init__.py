"""The default summary."""

from collections import Counter

from simba_ls.model import BlockKind, Section, Sentence, Summary, SummarySentence, WordKind
from simba_ls.summary.request import Request


def summarize(request: Request) -> Summary:
    sentences = [s for document in request.documents.values() for s in document.sentences]
    counts = Counter(w.stem for s in sentences for w in s.words if w.kind is WordKind.CONTENT)

    def score(sentence: Sentence) -> tuple[bool, float]:
        weight = sum(counts[stem] for stem in {word.stem for word in sentence.words})
        is_prose = sentence.block.kind is not BlockKind.HEADING
        return is_prose, weight / (len(sentence.words) + 5) / (1 + sentence.number) ** 0.5

    chosen: dict[str, Sentence] = {}
    room = request.budget.amount
    for sentence in sorted(sentences, key=score, reverse=True)[:200]:
        cost = request.budget.cost(sentence.text)
        if sentence.key not in chosen and (cost <= room or not chosen):
            chosen[sentence.key] = sentence
            room -= cost
    ordered = sorted(chosen.values(), key=lambda s: (s.path, s.number))
    return Summary("auto", (Section(tuple(SummarySentence(s, s.text) for s in ordered)),))
