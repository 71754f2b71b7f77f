"""Keeps the groups of a changing set of documents up to date."""

from collections.abc import Mapping

from simba_ls.model import Documents, Group, Progress
from simba_ls.sources.project import Project


class RepeatFinder:
    problems: tuple[str, ...] = ()

    def update(
        self, documents: Documents, projects: Mapping[str, Project], progress: Progress
    ) -> tuple[Group, ...]:
        return ()
