"""Coverage-guided fuzzing of one reader, with atheris.

    python -m benchmarks.fuzz_readers SUFFIX SEEDS_FOLDER -max_total_time=30 -timeout=5

Options after the suffix go to libFuzzer, which adds what it finds to the folder of seeds.
"""

import sys
from itertools import pairwise

from simba_ls.formats import format_of
from simba_ls.model import Block, Unreadable
from simba_ls.settings import Limits


def check_blocks(blocks: list[Block], source: str | bytes) -> None:
    """Assert what the rest of the program assumes of every reader."""
    assert all(a.start <= b.start for a, b in pairwise(blocks)), "blocks out of order"
    for block in blocks:
        assert block.text.strip() and "\n" not in block.text and "\r" not in block.text, block
        assert 0 <= block.start < block.end, block
        assert isinstance(source, bytes) or block.end <= len(source), block
        offsets = (*block.run_offsets, len(block.text))
        assert offsets[0] == 0 and all(a < b for a, b in pairwise(offsets)), block
        runs = list(zip(block.run_starts, block.run_ends, strict=True))
        assert all(0 <= start < end <= block.end - block.start for start, end in runs), block
        assert all(a[1] <= b[0] for a, b in pairwise(runs)), block
        assert all(a.text_start <= b.text_start for a, b in pairwise(block.inlines)), block
        for inline in block.inlines:
            assert 0 <= inline.text_start < inline.text_end <= len(block.text), block
            assert 0 <= inline.source_start < inline.source_end <= block.end - block.start, block


def main() -> None:
    import atheris

    format = format_of("sample." + sys.argv[1])
    if format is None:
        sys.exit(f"no format has the suffix {sys.argv[1]}")

    def read(data: bytes) -> None:
        source = data if format.binary else data.decode("utf-8", "surrogateescape")
        try:
            blocks = format.read(source, Limits())
        except Unreadable:
            return
        check_blocks(blocks, source)

    with atheris.instrument_imports(include=["simba_ls"]):
        read(b"")  # a reader is imported when it is first used
    atheris.Setup([sys.argv[0], *sys.argv[2:]], read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
