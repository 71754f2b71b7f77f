"""Workspaces of given sizes, cut from the corpora."""

import shutil
from pathlib import Path


def cut(source: Path, pattern: str, words: int, target: Path) -> Path:
    """Copy files until they hold that many words, markup included."""
    for file in sorted(source.glob(pattern)):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
        words -= len(file.read_bytes().split())
        if words <= 0:
            return target
    raise SystemExit(f"{source} is too small")


def one_long_file(source: Path, pattern: str, size: int) -> str:
    """About `size` characters of whole files, repeated if there are too few."""
    text = ""
    while True:
        for file in sorted(source.glob(pattern)):
            # Numbered, so that a file that comes round again is not all repeats.
            text += (
                file.read_text("utf-8").replace(" the ", f" the x{len(text) // 400_000} ") + "\n\n"
            )
            if len(text) >= size:
                return text[: text.rindex("\n\n", 0, size)] + "\n\n"
