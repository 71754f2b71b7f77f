"""Summaries, repeated and conflicting sentences, and topics for a folder of documents."""

from simba_ls.version import VERSION

TYPE_CHECKING = False  # not from `typing`: nothing may be imported before `__main__` sets the path
if TYPE_CHECKING:
    from simba_ls.api import find_repeats, find_topics, read_sentences, summarize
    from simba_ls.model import SimbaError

__version__ = VERSION
__all__ = ["SimbaError", "find_repeats", "find_topics", "read_sentences", "summarize"]


def __getattr__(name: str) -> object:
    # On demand, so that the server answers `initialize` before any analysis is imported.
    if name in __all__:
        from importlib import import_module

        return getattr(import_module("simba_ls.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
