"""The workspace's topics. They are found again only when enough has changed, so hints stay put."""

import asyncio
import threading
from collections.abc import Callable

from simba_ls.model import Documents, Progress, Topic, no_progress
from simba_ls.server.background import run_stoppable
from simba_ls.workspace import Snapshot

_LIMIT = 60
_QUIET_SECONDS = 1.0
_MOST_DRIFT = 0.02  # the share of sentences that may change before the topics are out of date


def find_topics(snapshot: Snapshot, progress: Progress) -> tuple[Topic, ...]:
    from simba_ls import topics

    return topics.find_topics(snapshot.documents, snapshot.main_project.settings, progress, _LIMIT)


class TopicStore:
    def __init__(self, indexer_idle: threading.Event, changed: Callable[[], None]) -> None:
        self.topics: tuple[Topic, ...] = ()
        self.documents: Documents = {}  # those that the topics' sentences are from
        self.generation = 0
        self._stop_words: tuple[str, ...] = ()
        self._indexer_idle = indexer_idle
        self._changed = changed
        self._task: asyncio.Task[None] | None = None
        self._due = 0.0
        self._latest: Snapshot | None = None

    def follow(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        loop = asyncio.get_running_loop()
        self._due = loop.time() + (_QUIET_SECONDS if self.generation else 0)
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._catch_up())

    async def first_topics(self) -> None:
        if self._task and not self.generation:
            await asyncio.wait([self._task])

    async def _catch_up(self) -> None:
        while snapshot := self._latest:
            if (wait := self._due - asyncio.get_running_loop().time()) > 0:
                await asyncio.sleep(wait)
                continue
            self._latest = None
            if self._is_out_of_date(snapshot):
                await self._find(snapshot)

    async def _find(self, snapshot: Snapshot) -> None:
        self.topics = await run_stoppable(
            lambda progress: find_topics(snapshot, progress), no_progress, self._indexer_idle
        )
        self.documents = snapshot.documents
        self._stop_words = snapshot.main_project.settings.topics.stop_words
        self.generation += 1
        self._changed()

    def _is_out_of_date(self, snapshot: Snapshot) -> bool:
        stop_words = snapshot.main_project.settings.topics.stop_words
        if not self.generation or stop_words != self._stop_words:
            return True
        allowed = _MOST_DRIFT * sum(len(d.sentences) for d in snapshot.documents.values())
        for path in self.documents.keys() | snapshot.documents.keys():
            versions = self.documents.get(path), snapshot.documents.get(path)
            if versions[0] is not versions[1]:
                old, new = ({s.key for s in d.sentences} if d else set() for d in versions)
                allowed -= len(old ^ new)
                if allowed < 0:
                    return True
        return False
