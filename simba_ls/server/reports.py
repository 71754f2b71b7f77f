"""The Markdown reports that the editor opens. They live outside every workspace."""

import os
from contextlib import suppress
from hashlib import blake2b

from platformdirs import user_cache_dir

from simba_ls.model import SimbaError
from simba_ls.sources.decoding import reason_for
from simba_ls.sources.writing import write_atomically

_MOST_KEPT = 30
# Marks a cache for backup programs, and for our own walk of a folder that holds it.
_CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n"


def reports_folder() -> str:
    cache = os.environ.get("SIMBA_CACHE") or user_cache_dir("simba-ls", appauthor=False)
    return os.path.realpath(os.path.join(cache, "reports"))


def write_report(kind: str, markdown: str) -> str:
    """The report's path. Other content gets another name: editors go on showing a stale file."""
    folder = reports_folder()
    try:
        os.makedirs(folder, mode=0o700, exist_ok=True)
    except OSError as error:
        raise SimbaError(f"cannot create {folder}: {reason_for(error)}") from None
    digest = blake2b(markdown.encode(errors="replace"), digest_size=5).hexdigest()
    path = os.path.join(folder, f"{kind}-{digest}.md")
    write_atomically(os.path.join(folder, "CACHEDIR.TAG"), _CACHE_TAG)
    write_atomically(path, markdown)
    with suppress(OSError):  # another server may be pruning too
        reports = [entry.path for entry in os.scandir(folder) if entry.name.endswith(".md")]
        for old in sorted(reports, key=os.path.getmtime)[:-_MOST_KEPT]:
            os.remove(old)
    return path
