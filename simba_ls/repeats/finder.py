"""Keeps the groups of a changing set of documents up to date."""

from collections.abc import Iterable, Mapping

from simba_ls.language.languages import get_language
from simba_ls.model import Document, Documents, Group, Progress, Sentence
from simba_ls.repeats.claims import terms_of
from simba_ls.repeats.grouping import group_component
from simba_ls.repeats.index import RepeatIndex, Wording
from simba_ls.repeats.statements import says_enough, stands_in_prose


class RepeatFinder:
    def __init__(self) -> None:
        self.index = RepeatIndex()
        self._documents: dict[str, Document] = {}
        self._places: dict[str, list[Sentence]] = {}  # of each wording that can be a finding
        self._groups: dict[str, Group] = {}  # by each of its wordings

    def update(self, documents: Documents, progress: Progress) -> list[Group]:
        """The groups among `documents`. Only what changed since the last call is redone."""
        gone = [old for path, old in self._documents.items() if documents.get(path) is not old]
        new = [doc for path, doc in documents.items() if self._documents.get(path) is not doc]
        self._documents = dict(documents)
        moved = self._move_places(gone, new, progress)
        relinked = self.index.update(*self._changed_wordings(moved), progress)
        self._regroup(relinked.union(moved))
        return sorted(set(self._groups.values()), key=lambda group: group.sentences[0][:2])

    def _move_places(
        self, gone: list[Document], new: list[Document], progress: Progress
    ) -> list[str]:
        """Returns the wordings whose places changed, in reading order, which is faster to visit."""
        places = self._places
        moved = {s.key: places[s.key] for old in gone for s in old.sentences if s.key in places}
        paths = {document.path for document in gone}
        for sentences in moved.values():
            sentences[:] = [sentence for sentence in sentences if sentence.path not in paths]
        for done, document in enumerate(new):
            progress("Indexing", done, len(new))
            for sentence in filter(stands_in_prose, document.sentences):
                moved[sentence.key] = places.setdefault(sentence.key, [])
                moved[sentence.key].append(sentence)
        return list(moved)

    def _changed_wordings(self, keys: list[str]) -> tuple[dict[str, Wording], list[str]]:
        added, removed = {}, []
        for key in keys:
            # The first copy speaks for all, so that the history of edits cannot matter.
            first = min(self._places[key], default=None)
            known = self.index.wordings.get(key)
            if known and first and _is_written_alike(first, known.sentence):
                self.index.wordings[key] = Wording(first, known.terms)
                continue
            if known:
                removed.append(key)
            if first is None:
                del self._places[key]
            elif says_enough(first, terms := terms_of(first)):
                analysable = get_language(first.language).analysable
                added[key] = Wording(first, terms if analysable else ())
        return added, removed

    def _regroup(self, keys: set[str]) -> None:
        links, wordings = self.index.links, self.index.wordings
        done: set[str] = set()
        for key in keys:
            if key in done:
                continue
            self._groups.pop(key, None)
            if key in links or (key in wordings and len(self._places[key]) > 1):
                component = _component(key, links)
                done |= component
                for member in component:
                    self._groups.pop(member, None)
                for group in group_component(component, self._places, links):
                    self._groups.update({sentence.key: group for sentence in group.sentences})


def _is_written_alike(one: Sentence, other: Sentence) -> bool:
    """Whether verdicts cannot tell two copies apart. They look at capitals, code and commas too."""
    return one.words == other.words and one.raw_text == other.raw_text


def _component(key: str, links: Mapping[str, Iterable[str]]) -> set[str]:
    found, pending = {key}, [key]
    while pending:
        reached = set(links.get(pending.pop(), ())) - found
        found |= reached
        pending += reached
    return found
