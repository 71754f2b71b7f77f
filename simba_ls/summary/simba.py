"""Silveira and Branco's SIMBA: scores, two clusterings, then compression and simplification."""

from collections.abc import Sequence

from simba_ls.language.pipelines import pipeline_problems, pipelines_for
from simba_ls.language.simplification import simplify
from simba_ls.model import Section, Sentence, Summary, SummarySentence
from simba_ls.summary.double_clustering import rank
from simba_ls.summary.extract import costs, distinct, prose
from simba_ls.summary.request import Request


def summarize(request: Request) -> Summary:
    ranking = rank(prose(request), request.settings, request.progress)
    chosen = _compress(distinct(ranking.sentences), request)
    parsed = set(ranking.tagged_languages)
    if request.settings.summary.simplify:
        parsed.update(sentence.source.language for sentence in chosen)
    section = Section(tuple(chosen), keywords=ranking.keywords)
    return Summary("simba", (section,), pipelines_for(parsed), pipeline_problems())


def _compress(ranked: Sequence[Sentence], request: Request) -> list[SummarySentence]:
    """Take the best sentences that fit, simplify them, and fill the room that this makes."""
    budget = request.budget
    prices = costs(ranked, budget)
    room = budget.amount
    chosen: dict[int, SummarySentence] = {}
    while True:
        added = []
        for number, price in enumerate(prices):
            if price <= room and number not in chosen:
                added.append(number)
                room -= price
        if not added and chosen:
            return [chosen[number] for number in sorted(chosen)]
        if not added:
            added, room = [0], room - prices[0]
        shorter: Sequence[str | None] = [None] * len(added)
        if request.settings.summary.simplify:
            shorter = simplify([ranked[number] for number in added], request.progress)
        for number, text in zip(added, shorter, strict=True):
            source = ranked[number]
            chosen[number] = SummarySentence(source, text or source.text, text is not None)
            room += prices[number] - budget.cost(chosen[number].text)
