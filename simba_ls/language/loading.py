"""Many sources to documents. A source that fails is skipped with its reason."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from simba_ls.forking import share
from simba_ls.formats import Format
from simba_ls.language.reading import read_document
from simba_ls.model import Block, Document, Inline, Progress, Sentence, Skipped, Unreadable, Word
from simba_ls.settings import Limits
from simba_ls.sources.decoding import check_size, decode, read_bytes
from simba_ls.sources.walking import Found

_FEWEST_BYTES_TO_SHARE = 500_000


def _as_tuple(value: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple.__new__, (type(value), tuple(value))


# Twice as fast as pickle's own ways with named tuples and frozen classes.
_REDUCERS: dict[type, Any] = dict.fromkeys((Sentence, Block, Inline), _as_tuple) | {
    Word: lambda word: (Word, (word.text, word.folded, word.stem, word.kind))
}


class Job(NamedTuple):
    """All that a document depends on: equal jobs give equal documents."""

    path: str
    source: Found | str  # a file, or text in memory
    format: Format
    limits: Limits
    language: str | None


def load(job: Job, previous: Document | Skipped | None = None) -> Document | Skipped:
    try:
        if isinstance(job.source, str):
            check_size(len(job.source), job.limits)
            source: str | bytes = job.source
        else:
            data = read_bytes(job.path, job.limits)
            source = data if job.format.binary else decode(data)
        earlier = previous if isinstance(previous, Document) else None
        return read_document(job.path, source, job.format, job.limits, job.language, earlier)
    except Unreadable as error:
        return Skipped(job.path, str(error))
    except Exception as error:  # a fault in one reader must not cost the user the other files
        return Skipped(job.path, f"could not be read ({type(error).__name__}: {error})")


def load_all(
    jobs: Sequence[Job],
    previous: Mapping[str, Document | Skipped],
    progress: Progress,
) -> Iterator[tuple[Job, Document | Skipped]]:
    def task(number: int) -> Document | Skipped:
        return load(jobs[number], previous.get(jobs[number].path))

    size = sum(len(j.source) if isinstance(j.source, str) else j.source.size for j in jobs)
    results = share(task, len(jobs), size >= _FEWEST_BYTES_TO_SHARE and not previous, _REDUCERS)
    for done, (number, result) in enumerate(results):
        progress("Reading", done, len(jobs))
        yield jobs[number], result
