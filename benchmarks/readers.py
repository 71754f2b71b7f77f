"""The speed of the readers, and random sentences to judge them by.

python -m benchmarks.readers CORPORA_FOLDER
python -m benchmarks.readers FOLDER... --sample 200
"""

import argparse
import random
import time
from pathlib import Path

from simba_ls.formats import Format, format_of
from simba_ls.language.reading import read_document
from simba_ls.settings import Limits

LONG_FILE = 600_000  # characters


def sources(folder: Path) -> list[tuple[Format, str | bytes]]:
    return [
        (format, path.read_bytes() if format.binary else path.read_text("utf-8", "replace"))
        for path in sorted(folder.rglob("*.*"))
        if (format := format_of(path.name))
    ]


def seconds_to_read(files: list[tuple[Format, str | bytes]]) -> float:
    """CPU time, the best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        for format, source in files:
            format.read(source, Limits())
        times.append(time.process_time() - start)
    return min(times)


def print_speeds(corpora: Path) -> None:
    for folder in sorted(corpora.glob("ws-*")):
        files = sources(folder)
        format = files[0][0]
        text = "\n\n".join(str(source) for _, source in files)
        long_file = (text * (LONG_FILE // len(text) + 1))[:LONG_FILE]
        print(
            f"{folder.name:16} {format.name:9}"
            f"{seconds_to_read(files) / len(text.split()) * 1e6:5.2f} s per million words"
            f"{seconds_to_read([(format, long_file)]) * 1000:5.0f} ms for one long file"
        )


def print_sample(folders: list[Path], count: int) -> None:
    """An equal share from each folder."""
    rng = random.Random(1)
    for folder in folders:
        sentences = [
            sentence
            for format, source in sources(folder)
            for sentence in read_document("", source, format, Limits()).sentences
        ]
        for sentence in rng.sample(sentences, count // len(folders)):
            print(f"{sentence.block.kind}: {sentence.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, help="print this many random sentences")
    arguments = parser.parse_args()
    if arguments.sample:
        print_sample(arguments.folders, arguments.sample)
    else:
        print_speeds(arguments.folders[0])


if __name__ == "__main__":
    main()
