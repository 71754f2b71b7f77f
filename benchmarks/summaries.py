"""ROUGE-1 / ROUGE-2 of every method and of its peers, by one scorer.

python -m benchmarks.summaries CORPORA_FOLDER [ROW...]

With ROW, only the rows whose names contain one of those words are run. Trained pipelines are used
where installed; SIMBA_PIPELINES=off leaves them out.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from unittest.mock import patch

from benchmarks import fit_summary, summary_peers
from benchmarks.corpora import NEWS, Cluster, clusters, read, rouge, summary_text
from simba_ls.language.pipelines import installed_pipelines
from simba_ls.model import Documents
from simba_ls.settings import METHODS
from simba_ls.summary.auto import reports

FOLDS = 5


class Task(NamedTuple):
    corpus: str
    number: int
    cluster: Cluster
    documents: Documents


def first_sentences(task: Task) -> str:
    """The first sentence of each text, then the second, and so on."""
    ranks = zip_longest(*(document.sentences for document in task.documents.values()))
    return "\n".join(sentence.text for rank in ranks for sentence in rank if sentence)


def ours(method: str, task: Task) -> str:
    return summary_text(task.documents, task.cluster.budget, method)


def rows(corpora: Path) -> Iterator[tuple[str, Callable[[Task], str]]]:
    examples = cache(lambda: fit_summary.examples(corpora))

    def held_out(fold_of: Callable) -> Callable[[Task], str]:
        """`auto`, with weights that were fitted without the task's fold."""
        weights = cache(lambda fold: fit_summary.fit(e for e in examples() if fold_of(e) != fold))

        def summarize(task: Task) -> str:
            with patch.object(reports, "fitted_weights", partial(weights, fold_of(task))):
                return ours("auto", task)

        return summarize

    yield f"auto, {FOLDS}-fold cross-validation", held_out(lambda task: task.number % FOLDS)
    yield "auto, fitted on the other corpora only", held_out(lambda task: task.corpus)
    yield "auto, as shipped (fitted on these clusters)", partial(ours, "auto")
    for method in METHODS[1:]:
        yield method, partial(ours, method)
    yield "first sentences", first_sentences
    for name, peer in summary_peers.SUMMARIZERS.items():
        yield name, lambda task, peer=peer: peer(task.documents, task.cluster)


def main(corpora: Path, wanted: list[str]) -> None:
    columns = {
        corpus: [
            Task(corpus, number, cluster, read(cluster.folder / "docs"))
            for number, cluster in enumerate(clusters(corpora, corpus))
        ]
        for corpus in NEWS
    }
    columns["duc2002 at 100 words"] = [
        task._replace(cluster=task.cluster._replace(budget=100)) for task in columns["duc2002"]
    ]
    print("Trained pipelines:", ", ".join(installed_pipelines().values()) or "none")
    print("\n| ROUGE-1 / ROUGE-2 |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for name, summarize in rows(corpora):
        if not wanted or any(word in name for word in wanted):
            cells = (_cell(tasks, summarize) for tasks in columns.values())
            print(f"| {name} |", " | ".join(cells), "|", flush=True)


def _cell(tasks: list[Task], summarize: Callable[[Task], str]) -> str:
    scores = [
        rouge(summarize(task), task.cluster.references, task.cluster.language, task.cluster.budget)
        for task in tasks
    ]
    return " / ".join(f"{mean(column):.2f}" for column in zip(*scores, strict=True))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
