"""The evaluation corpora, and the ROUGE scorer that every summary is judged by."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer

from simba_ls.model import Documents
from simba_ls.settings import Settings, SummarySettings
from simba_ls.summary import summarize
from simba_ls.workspace import Configure, Workspace

NEWS = ("cstnews", "duc2002", "multinews", "opinosis")
_BUDGETS = {"duc2002": 200, "multinews": 250, "opinosis": 25}
_porter = cache(PorterStemmer().stem)


class Cluster(NamedTuple):
    folder: Path  # has docs/ and refs/
    language: str
    references: list[str]
    budget: int


def clusters(corpora: Path, name: str) -> Iterator[Cluster]:
    for folder in sorted(path.parent for path in (corpora / name).glob("*/docs")):
        references = [path.read_text("utf-8") for path in sorted(folder.glob("refs/*.txt"))]
        budget = _BUDGETS.get(name) or round(mean(len(text.split()) for text in references))
        yield Cluster(folder, "pt" if name == "cstnews" else "en", references, budget)


def read(folder: Path) -> Documents:
    """A folder as the product reads it, with each file's language detected."""
    return Workspace().apply([Configure([str(folder)])]).documents


class _UnicodeTokenizer:
    """The scorer's own tokenizer drops accented letters."""

    def __init__(self, language: str) -> None:
        self._stem = _porter if language == "en" else str

    def tokenize(self, text: str) -> list[str]:
        return [self._stem(token) for token in re.findall(r"[^\W_]+", text.lower())]


def rouge(
    summary: str, references: Sequence[str], language: str, budget: int
) -> tuple[float, float]:
    """ROUGE-1 and ROUGE-2 F1 × 100 of the summary cut at the budget, averaged over references."""
    scorer = RougeScorer(["rouge1", "rouge2"], tokenizer=_UnicodeTokenizer(language))
    cut = " ".join(summary.split()[:budget])
    scores = [scorer.score(reference, cut) for reference in references]
    return (
        100 * mean(score["rouge1"].fmeasure for score in scores),
        100 * mean(score["rouge2"].fmeasure for score in scores),
    )


def summary_text(documents: Documents, words: int, method: str = "auto") -> str:
    summary = summarize(documents, Settings(summary=SummarySettings(words=words, method=method)))
    return "\n".join(s.text for section in summary.sections for s in section.sentences)
