"""Summaries, repeated and conflicting sentences, and topics for a folder of documents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simba_ls.api import find_repeats, find_topics, read_sentences, summarize
    from simba_ls.model import SimbaError

__version__ = "0.1.0"
__all__ = ["SimbaError", "find_repeats", "find_topics", "read_sentences", "summarize"]


def __getattr__(name: str) -> Any:
    # On demand, so that the server answers `initialize` before any analysis is imported.
    if name in __all__:
        return getattr(import_module("simba_ls.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
