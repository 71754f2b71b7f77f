"""Precision and recall of the repeat groups on CSTNews' human labels."""

import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from simba_ls.formats import format_of
from simba_ls.model import GroupKind
from simba_ls.workspace import Configure, Edit, Workspace

_REPEATS = ("Identity", "Equivalence", "Subsumption")

Pair = frozenset[tuple[str, int]]  # of (text, line)


def labelled_pairs(cluster: Path) -> set[Pair]:
    rows = (line.split("\t") for line in (cluster / "cst.tsv").read_text("utf-8").splitlines())
    return {
        frozenset({(one, int(line)), (other, int(other_line))})
        for relation, one, line, other, other_line in rows
        if relation in _REPEATS and one != other
    }


def found_pairs(cluster: Path) -> Iterator[Pair]:
    plain = format_of("a.txt")
    assert plain
    edits = [
        Edit(path.stem, path.read_text("utf-8").replace("\n", "\n\n"), plain)
        for path in (cluster / "sents").iterdir()
    ]
    snapshot = Workspace(find_repeats=True).apply([Configure([]), *edits])
    for group in snapshot.groups:
        if group.kind is not GroupKind.CONFLICT:
            lines = {
                (s.path, snapshot.documents[s.path].position(s.source_range[0])[0] // 2 + 1)
                for s in group.sentences
            }
            yield from (
                frozenset(pair) for pair in combinations(lines, 2) if pair[0][0] != pair[1][0]
            )


def score(cstnews: Path) -> tuple[float, float]:
    right = found = labelled = 0
    for cluster in cstnews.glob("C*"):
        ours, theirs = set(found_pairs(cluster)), labelled_pairs(cluster)
        right, found, labelled = (
            right + len(ours & theirs),
            found + len(ours),
            labelled + len(theirs),
        )
    return right / found, right / labelled


if __name__ == "__main__":
    print("precision {:.3f}, recall {:.3f}".format(*score(Path(sys.argv[1]) / "cstnews")))
