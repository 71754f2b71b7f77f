"""What the API returns and the command line prints."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from simba_ls.language.pipelines import advice, pipeline_problems
from simba_ls.model import Group, Sentence, Skipped, Summary, SummarySentence, Topic
from simba_ls.report.places import Locator, Place
from simba_ls.workspace import Snapshot


def notices_of(snapshot: Snapshot, locator: Locator) -> list[str]:
    noted = (document for document in snapshot.documents.values() if document.notice)
    return [*(f"{locator.name(d.path)}: {d.notice}" for d in noted), *snapshot.notices]


class Result:
    def __init__(self, snapshot: Snapshot, folder: str) -> None:
        self.locator = Locator(snapshot.documents, folder)
        self.files = len(snapshot.documents)
        name = self.locator.name
        self.skipped = [Skipped(name(path), reason) for path, reason in snapshot.skipped]
        self.notices = notices_of(snapshot, self.locator)
        if not any(document.sentences for document in snapshot.documents.values()):
            self.notices.append("No prose was found.")

    def place(self, sentence: Sentence) -> Place:
        return self.locator.place(sentence)

    def to_dict(self) -> dict[str, Any]:
        skipped = [entry._asdict() for entry in self.skipped]
        return self._content() | {"files": self.files, "skipped": skipped, "notices": self.notices}

    def _content(self) -> dict[str, Any]:
        raise NotImplementedError

    def _places(self, sentences: Iterable[Sentence]) -> list[dict[str, Any]]:
        return [self.place(sentence).to_dict() for sentence in sentences]


class SummaryResult(Result):
    def __init__(self, summary: Summary, snapshot: Snapshot, folder: str) -> None:
        super().__init__(snapshot, folder)
        self.method = summary.method
        self.sections = summary.sections
        self.pipelines = summary.pipelines
        languages = {s.source.language for section in self.sections for s in section.sentences}
        self.notices = list(dict.fromkeys([*self.notices, *summary.notices, *advice(languages)]))

    @property
    def text(self) -> str:
        """The sentences only, one a line."""
        return "\n".join(s.text for section in self.sections for s in section.sentences)

    @property
    def words(self) -> int:
        return len(self.text.split())

    def _content(self) -> dict[str, Any]:
        sections = [
            {
                "title": section.title,
                "keywords": list(section.keywords),
                "files": [self.locator.name(path) for path in section.files],
                "sentences": [self._sentence(sentence) for sentence in section.sentences],
            }
            for section in self.sections
        ]
        return {
            "method": self.method,
            "words": self.words,
            "pipelines": list(self.pipelines),
            "sections": sections,
        }

    def _sentence(self, sentence: SummarySentence) -> dict[str, Any]:
        return self.place(sentence.source).to_dict() | {
            "text": sentence.text,
            "simplified": sentence.simplified,
            "conflicts": self._places(sentence.conflicts),
        }


class RepeatsResult(Result):
    def __init__(
        self,
        groups: Sequence[Group],
        snapshot: Snapshot,
        folder: str,
        changed: Collection[str] | None = None,
    ) -> None:
        super().__init__(snapshot, folder)
        self.groups = list(groups)
        self._changed = changed

    def is_checked(self, sentence: Sentence) -> bool:
        """False for a sentence that was only compared with, when just some files are checked."""
        return self._changed is None or sentence.path in self._changed

    def _content(self) -> dict[str, Any]:
        groups = [
            {
                "id": group.id,
                "kind": group.kind.value,
                "template": group.template,
                "sentences": self._places(group.sentences),
            }
            for group in self.groups
        ]
        return {"groups": groups}


class TopicsResult(Result):
    def __init__(self, topics: Sequence[Topic], snapshot: Snapshot, folder: str) -> None:
        super().__init__(snapshot, folder)
        self.topics = list(topics)
        self.notices += pipeline_problems()

    def _content(self) -> dict[str, Any]:
        topics = [
            {
                "keyword": topic.keyword,
                "score": round(topic.score, 4),
                "language": topic.language,
                "sentences": self._places(topic.sentences),
            }
            for topic in self.topics
        ]
        return {"topics": topics}


class SentencesResult(Result):
    @property
    def sentences(self) -> list[Sentence]:
        return [s for document in self.locator.documents.values() for s in document.sentences]

    def _content(self) -> dict[str, Any]:
        sentences = [
            self.place(s).to_dict() | {"language": s.language, "kind": s.block.kind.value}
            for s in self.sentences
        ]
        return {"sentences": sentences}
