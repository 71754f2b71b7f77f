"""The two papers' evaluations, with our figures beside theirs.

python -m benchmarks.papers CORPORA_FOLDER
"""

import re
import sys
from collections import Counter
from math import log
from pathlib import Path
from statistics import mean

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.corpora import clusters, rouge
from simba_ls.language.pipelines import installed_pipelines
from simba_ls.model import Documents, Sentence, WordKind, no_progress
from simba_ls.settings import METHODS, Settings, updated
from simba_ls.summary import summarize
from simba_ls.summary.double_clustering import rank
from simba_ls.workspace import Configure, Workspace

RATE = 0.15
CENTROID_RATE = 0.1


def read(folder: Path) -> Documents:
    return Workspace().apply([Configure([str(folder / "docs")])]).documents


def sentences_of(documents: Documents) -> list[Sentence]:
    return [sentence for document in documents.values() for sentence in document.sentences]


def summary_of(documents: Documents, **options):
    made = summarize(documents, updated(Settings(), {"summary": options}))
    return [sentence for section in made.sections for sentence in section.sentences]


def text_of(documents: Documents, **options) -> str:
    return "\n".join(sentence.text for sentence in summary_of(documents, **options))


def table_1(collections: list[Documents]) -> None:
    before = between = first_pass = after = 0
    for documents in collections:
        sentences = sentences_of(documents)
        ranking = rank(sentences, Settings(), no_progress)
        before += len(sentences)
        between += ranking.centroids
        first_pass += ranking.on_first_keywords
        after += len(ranking.sentences)
    print("\nTable 1: sentences in the clustering phases (CSTNews)")
    print(f"{'':18}{'before':>8}{'by similarity':>22}{'by keywords':>22}")
    rows = {
        "paper": (2247, 2115, 1599),
        "ours, first pass": (before, between, first_pass),
        "ours, all passes": (before, between, after),
    }
    for name, (a, b, c) in rows.items():
        phases = (f"{n:8} (-{was - n:3}, {1 - n / was:5.1%})" for was, n in ((a, b), (b, c)))
        print(f"{name:18}{a:8}" + "".join(phases))


def past_the_budget(documents: Documents) -> str:
    """The paper's rule: the last sentence reaches or surpasses the budget."""
    room = RATE * sum(len(sentence.text.split()) for sentence in sentences_of(documents))
    lines = []
    for line in text_of(documents, method="simba", ratio=1).split("\n"):  # the best come first
        if room > 0:
            lines.append(line)
            room -= len(line.split())
    return "\n".join(lines)


def table_2(collections: list[Documents], references: list[str]) -> None:
    scorer = RougeScorer(["rougeLsum"])
    references = [re.sub(r"(?<=[.!?])\s+", "\n", reference) for reference in references]
    print("\nTable 2: ROUGE-L at 15% of the words (CSTNews)")
    print(f"{'':34}{'P':>7}{'R':>7}{'F':>7}")

    def show(name: str, figures) -> None:
        print(f"{name:34}" + "".join(f"{figure:7.3f}" for figure in figures))

    def measure(name: str, texts) -> None:
        pairs = zip(references, texts, strict=True)
        show(name, np.mean([scorer.score(*pair)["rougeLsum"] for pair in pairs], axis=0))

    show("paper: GistSumm", (0.43616, 0.38469, 0.40398))
    show("paper: SIMBA", (0.48534, 0.54014, 0.50752))
    measure("simba, the paper's stopping rule", map(past_the_budget, collections))
    unsimplified = {"method": "simba", "ratio": RATE, "simplify": False}
    measure("simba, not simplified", (text_of(d, **unsimplified) for d in collections))
    for method in METHODS:
        measure(method, (text_of(d, method=method, ratio=RATE) for d in collections))


def english_rouge(corpora: Path) -> None:
    print(f"\nROUGE on DUC 2002, 200 words\n{'':14}{'R-1':>7}{'R-2':>7}")
    collections = [(read(cluster.folder), cluster) for cluster in clusters(corpora, "duc2002")]
    for method in METHODS:
        scores = [
            rouge(text_of(documents, method=method, words=c.budget), c.references, "en", c.budget)
            for documents, c in collections
        ]
        print(f"{method:14}" + "".join(f"{figure:7.1f}" for figure in np.mean(scores, axis=0)))


def terms(sentences) -> Counter[str]:
    return Counter(w.stem for s in sentences for w in s.words if w.kind is WordKind.CONTENT)


def attracted(summaries: list[list[Sentence]], categories: list[Documents], unseen: bool) -> float:
    """The share of documents whose nearest summary, by tf-idf cosine, is their own category's.

    With `unseen`, a document's own sentences are first taken out of the summary.
    """
    documents = [(n, d) for n, category in enumerate(categories) for d in category.values()]
    holders = Counter(term for _, document in documents for term in terms(document.sentences))

    def vector(sentences) -> dict[str, float]:
        found = terms(sentences).items()
        weights = {term: (1 + log(n)) * log(len(documents) / holders[term]) for term, n in found}
        norm = sum(weight**2 for weight in weights.values()) ** 0.5 or 1
        return {term: weight / norm for term, weight in weights.items()}

    whole = list(map(vector, summaries))
    hits = []
    for own, document in documents:
        centroids = list(whole)
        if unseen:
            centroids[own] = vector(s for s in summaries[own] if s.path != document.path)
        weights = vector(document.sentences)
        cosines = [sum(w * c.get(term, 0) for term, w in weights.items()) for c in centroids]
        hits.append(cosines.index(max(cosines)) == own)
    return mean(hits)


def turkish_centroids(corpora: Path) -> None:
    categories = [read(path.parent) for path in sorted(corpora.glob("ttc3600/*/docs"))]
    print("\nDocuments that their own category's 10% summary attracts (TTC-3600)")
    print(f"{'':14}{'all':>7}{'own sentences removed':>24}")
    summaries = {
        method: [
            [s.source for s in summary_of(c, method=method, ratio=CENTROID_RATE)]
            for c in categories
        ]
        for method in METHODS
    }
    summaries["whole texts"] = list(map(sentences_of, categories))
    for name, found in summaries.items():
        shares = [attracted(found, categories, unseen) for unseen in (False, True)]
        print(f"{name:14}{shares[0]:7.1%}{shares[1]:24.1%}")


def main(corpora: Path) -> None:
    print("Trained pipelines:", ", ".join(installed_pipelines().values()) or "none")
    news = list(clusters(corpora, "cstnews"))
    collections = [read(cluster.folder) for cluster in news]
    table_1(collections)
    table_2(collections, [cluster.references[0] for cluster in news])
    english_rouge(corpora)
    turkish_centroids(corpora)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
