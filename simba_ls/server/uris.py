"""Editors spell one file's URI in several ways, so documents are known by their real paths."""

import os
from collections.abc import Iterable
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import unquote, urlsplit

from simba_ls.sources.patterns import is_within

_ON_WINDOWS = os.name == "nt"


def file_path(uri: str, windows: bool = _ON_WINDOWS) -> str | None:
    """The path that a `file:` URI spells, or None for any other URI."""
    if not uri.lower().startswith("file:"):
        return None
    parts = urlsplit(uri, allow_fragments=False)
    path = unquote(parts.path, errors="surrogateescape")
    if not path or "\0" in path:
        return None
    host = "" if parts.netloc.lower() == "localhost" else parts.netloc
    if not windows:
        return f"//{host}{path}" if host else path
    if path[2:3] == ":" and not host:
        return str(PureWindowsPath(path[1].upper() + path[2:]))
    return str(PureWindowsPath(f"//{host}{path}" if host else path))


def file_uri(path: str, windows: bool = _ON_WINDOWS) -> str:
    return (PureWindowsPath if windows else PurePosixPath)(path).as_uri()


def real_path(uri: str) -> str | None:
    path = file_path(uri)
    return os.path.realpath(path) if path else None


class Spellings:
    """Gives a real path the URI that the editor would, though a root is reached by a link."""

    def __init__(self, root_uris: Iterable[str]) -> None:
        paths = [path for path in map(file_path, root_uris) if path]
        self._roots = {os.path.realpath(path): path for path in paths}
        self.roots = list(self._roots)

    def uri(self, path: str) -> str:
        if not os.path.isabs(path):
            return path  # an untitled buffer is named by its URI
        for real, spelled in self._roots.items():
            if real != spelled and is_within(path, real):
                return file_uri(os.path.join(spelled, os.path.relpath(path, real)))
        return file_uri(path)
