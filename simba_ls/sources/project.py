"""A project: the folder that a settings file, its globs and the dismissals belong to."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from simba_ls.settings import Settings, find_project, updated, updated_from_file
from simba_ls.sources.patterns import Patterns


class Project:
    """The settings that hold in one folder. Its globs are relative to that folder."""

    def __init__(self, folder: str, settings: Settings) -> None:
        self.folder = folder
        self.settings = settings

    @classmethod
    def at(
        cls, folder: str, defaults: Settings, overrides: Mapping[str, Any] | None = None
    ) -> "Project":
        """The project that `folder` is in: `defaults`, then its settings file, then `overrides`."""
        top, file = find_project(folder)
        settings = updated_from_file(defaults, file) if file else defaults
        return cls(top or folder, updated(settings, overrides or {}))

    @cached_property
    def excluded(self) -> Patterns:
        return Patterns(self.folder, self.settings.exclude)

    @cached_property
    def repeats_ignored(self) -> Patterns:
        return Patterns(self.folder, self.settings.repeats.ignore)

    @cached_property
    def _languages(self) -> list[tuple[Patterns, str]]:
        return [(Patterns(self.folder, [g]), code) for g, code in self.settings.languages.items()]

    def language_of(self, path: str) -> str | None:
        """The language that the settings give `path`. The last glob that matches wins."""
        codes = [code for patterns, code in self._languages if patterns.match(path)]
        return codes[-1] if codes else self.settings.language

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.folder).replace(os.sep, "/")
