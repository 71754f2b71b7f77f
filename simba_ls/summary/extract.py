"""What the two papers' methods share: which sentences take part, and how they fill a budget."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from simba_ls.model import BlockKind, Section, Sentence, SummarySentence, WordKind
from simba_ls.summary.budget import Budget
from simba_ls.summary.request import Request

STAGE = "Summarizing"
_LABELS = (BlockKind.HEADING, BlockKind.CELL, BlockKind.TASK, BlockKind.CAPTION)
_FEWEST_CONTENT_WORDS = 4
_kind = attrgetter("kind")


def prose(request: Request) -> list[Sentence]:
    """The sentences that a summary may hold.

    Both papers assume running text. Fragments, lead-ins and table cells take part only if the
    statements could not fill the budget, and headings only if there is nothing else.
    """
    documents, budget, _, progress = request
    statements: list[Sentence] = []
    for done, document in enumerate(documents.values()):
        progress(STAGE, done, len(documents))
        statements += filter(_is_statement, document.sentences)
    if sum(costs(distinct(statements)[: budget.amount], budget)) >= budget.amount:
        return statements
    every = [sentence for document in documents.values() for sentence in document.sentences]
    worded = [s for s in every if any(word.kind is not WordKind.SYMBOL for word in s.words)]
    return [s for s in worded if s.block.kind is not BlockKind.HEADING] or worded or every


def _is_statement(sentence: Sentence) -> bool:
    return (
        sentence.block.kind not in _LABELS
        and sentence.block.text[sentence.text_end - 1] not in ":?"
        and list(map(_kind, sentence.words)).count(WordKind.CONTENT) >= _FEWEST_CONTENT_WORDS
    )


def distinct(sentences: Iterable[Sentence], copies: int = 1) -> list[Sentence]:
    """The first copies of each."""
    seen: dict[str, int] = {}
    kept = []
    for sentence in sentences:
        count = seen[sentence.key] = seen.get(sentence.key, 0) + 1
        if count <= copies:
            kept.append(sentence)
    return kept


def costs(sentences: Sequence[Sentence], budget: Budget) -> list[int]:
    return [budget.cost(s.raw_text) for s in sentences]


def section_of(sentences: Iterable[Sentence]) -> Section:
    return Section(tuple(SummarySentence(sentence, sentence.text) for sentence in sentences))
