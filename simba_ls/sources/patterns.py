"""Patterns in the syntax of .gitignore, which the settings' globs share."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or below it. Both are absolute and normalised."""
    return path == folder or path.startswith(os.path.join(folder, ""))


class Patterns:
    """Patterns that are relative to one folder. A line that is no pattern is passed over."""

    def __init__(self, folder: str, lines: Iterable[str]) -> None:
        self._prefix = os.path.join(folder, "")
        self._spec = None
        if lines := list(lines):
            from pathspec import GitIgnoreSpec

            valid = []
            for line in lines:
                with suppress(ValueError, re.error):
                    GitIgnoreSpec.from_lines([line], backend="simple")
                    valid.append(line)
            self._spec = GitIgnoreSpec.from_lines(valid, backend="simple")

    def match(self, path: str, is_folder: bool = False) -> bool | None:
        """True if a pattern takes `path`, False if a `!` pattern gives it back, else None."""
        if self._spec is None or not path.startswith(self._prefix):
            return None
        relative = path[len(self._prefix) :] + ("/" if is_folder else "")
        return self._spec.check_file(relative).include
