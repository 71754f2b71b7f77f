"""CPU time from blocks to sentences and words, without the format's own reading.

python -m benchmarks.reading CORPORA_FOLDER
"""

import gc
import sys
from pathlib import Path
from time import process_time
from types import SimpleNamespace

from simba_ls.formats import MARKDOWN
from simba_ls.language.reading import read_document
from simba_ls.model import Block, Document
from simba_ls.settings import Limits


def blocks_of(text: str) -> list[Block]:
    return MARKDOWN.read(text, Limits())


def timed(blocks: list[Block], previous: Document | None = None) -> tuple[Document, float]:
    already_read = SimpleNamespace(name="markdown", read=lambda source, limits: blocks)
    started = process_time()
    document = read_document("a.md", "", already_read, Limits(), None, previous)
    return document, process_time() - started


def texts(folder: Path) -> list[str]:
    return [path.read_text("utf-8") for path in sorted(folder.rglob("*.md"))]


def main(corpora: Path) -> None:
    gc.disable()  # its cost depends on what else the process holds
    results = [timed(blocks_of(text)) for text in texts(corpora / "ws-keps")]
    words = sum(len(s.words) for document, _ in results for s in document.sentences)
    print(f"A million words: {sum(seconds for _, seconds in results) / words * 1e6:.2f} s")

    book = "\n\n".join(texts(corpora / "ws-rust-book"))[:600_000]
    before, _ = timed(blocks_of(book))
    edited = blocks_of(book[:300_000] + "new " + book[300_000:])
    print(f"An edit to 600 KB: {min(timed(edited, before)[1] for _ in range(5)) * 1000:.0f} ms")

    for name, text in {
        "A 2 MB line with no stop": "word after word " * 125_000,
        "50,000 sentences in one block": "The pump is dry. " * 50_000,
        "50,000 pieces of code in one block": "Run `drain` now. " * 50_000,
    }.items():
        print(f"{name}: {timed(blocks_of(text))[1]:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
