"""The groups that a workspace reports: all that were found, less what its projects silenced."""

from collections.abc import Mapping

from simba_ls.model import Documents, Group, Progress, SimbaError
from simba_ls.repeats.dismissals import Dismissals
from simba_ls.repeats.finder import RepeatFinder
from simba_ls.repeats.index import CROWD
from simba_ls.sources.project import Project


class Findings:
    def __init__(self) -> None:
        self._finder = RepeatFinder()
        self.reload()

    def reload(self) -> None:
        """Read the dismissals again at the next update."""
        self.problems: list[str] = []
        self._dismissed_files: dict[Project, frozenset[str]] = {}
        self._dismissed_with: dict[str, list[frozenset[str]]] = {}  # the groups with each wording
        self._checked: dict[str, bool] = {}

    def update(
        self, documents: Documents, projects: Mapping[str, Project], progress: Progress
    ) -> tuple[Group, ...]:
        self._checked = {
            path: self._checked[path]
            if path in self._checked
            else self._checks(path, projects[path])
            for path in documents
        }
        checked = {path: document for path, document in documents.items() if self._checked[path]}
        return tuple(g for g in self._finder.update(checked, progress) if not self._is_dismissed(g))

    @property
    def notices(self) -> list[str]:
        if crowded := len(self._finder.index.crowded):
            return [
                f"{crowded} sentence(s) each resemble more than {CROWD} others, as a filled-in "
                "form does; only their exact copies are reported."
            ]
        return []

    def _checks(self, path: str, project: Project) -> bool:
        if project not in self._dismissed_files:
            self._load(project)
        dismissed = self._dismissed_files[project]
        if dismissed and project.relative(path) in dismissed:
            return False
        return project.settings.repeats.enabled and not project.repeats_ignored.match(path)

    def _load(self, project: Project) -> None:
        try:
            dismissals = Dismissals.of(project.folder) if project.folder else Dismissals()
        except SimbaError as error:
            self.problems.append(str(error))
            dismissals = Dismissals()
        self._dismissed_files[project] = dismissals.files
        for wordings in dismissals.groups:
            for key in wordings:
                self._dismissed_with.setdefault(key, []).append(wordings)

    def _is_dismissed(self, group: Group) -> bool:
        return any(
            all(sentence.key in wordings for sentence in group.sentences)
            for wordings in self._dismissed_with.get(group.sentences[0].key, ())
        )
