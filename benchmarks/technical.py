"""`auto` on technical prose: folders of four proposals, whose own abstracts are the reference.

python -m benchmarks.technical CORPORA_FOLDER

Each file's Abstract or Summary is cut out. The reference is the four of them, either whole or cut
to 50 words each. The baselines are the first 50 words of what is left of each file: with its title
and other headings, and from its paragraphs only.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.corpora import read, rouge, summary_text
from simba_ls.formats import format_of
from simba_ls.model import BlockKind, Documents
from simba_ls.settings import Limits

FILES = 4
WORDS = 200
_SHORTEST_ABSTRACT = 30
_SHORTEST_REST = 500
_ABSTRACTS = {
    "ws-peps": ("pep-*.rst", r"^Abstract\n=+\n(.*?)(?=^\S[^\n]*\n={3,}\n)"),
    "ws-keps": ("*/*/README.md", r"^## Summary *\n(.*?)(?=^##? )"),
}


def proposals(folder: Path) -> Iterator[tuple[str, str, str]]:
    """The suffix of each file, its abstract as plain prose, and the file without it."""
    glob, pattern = _ABSTRACTS[folder.name]
    for path in sorted(folder.glob(glob)):
        source = path.read_text("utf-8")
        if match := re.search(pattern, source, re.M | re.S):
            blocks = format_of(path.name).read(match[1], Limits())
            abstract = " ".join(b.text for b in blocks if b.kind is not BlockKind.COMMENT)
            rest = source[: match.start()] + source[match.end() :]
            if len(abstract.split()) >= _SHORTEST_ABSTRACT and len(rest.split()) >= _SHORTEST_REST:
                yield path.suffix, abstract, rest


def folders(corpus: Path) -> Iterator[tuple[Documents, list[str]]]:
    found = list(proposals(corpus))
    random.Random(0).shuffle(found)
    for first in range(0, len(found) - FILES + 1, FILES):
        with TemporaryDirectory() as folder:
            for number, (suffix, _, rest) in enumerate(found[first : first + FILES]):
                Path(folder, f"{number}{suffix}").write_text(rest, "utf-8")
            yield read(Path(folder)), [abstract for _, abstract, _ in found[first : first + FILES]]


def _start(text: str) -> str:
    return " ".join(text.split()[: WORDS // FILES])


def first_words(documents: Documents, kinds: tuple[BlockKind, ...] = tuple(BlockKind)) -> str:
    return "\n".join(
        _start(" ".join(s.text for s in document.sentences if s.block.kind in kinds))
        for document in documents.values()
    )


def scores(documents: Documents, abstracts: list[str]) -> list[float]:
    """ROUGE-2 of `auto` and the two baselines: against cut abstracts, then whole ones."""
    summaries = (
        summary_text(documents, WORDS),
        first_words(documents),
        first_words(documents, (BlockKind.PARAGRAPH,)),
    )
    references = "\n".join(map(_start, abstracts)), "\n".join(abstracts)
    return [
        rouge(text, [reference], "en", WORDS)[1] for reference in references for text in summaries
    ]


def main(corpora: Path) -> None:
    print("| ROUGE-2 | Folders | Reference | auto | First words | First words of paragraphs |")
    print("|---|--:|---|--:|--:|--:|")
    for name in _ABSTRACTS:
        rows = [scores(*folder) for folder in folders(corpora / name)]
        means = [mean(column) for column in zip(*rows, strict=True)]
        for reference, (auto, *others) in (("cut", means[:3]), ("whole", means[3:])):
            cells = " | ".join(f"{other:.2f} ({auto / other:.2f}×)" for other in others)
            print(f"| {name} | {len(rows)} | {reference} | {auto:.2f} | {cells} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
