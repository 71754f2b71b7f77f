"""One editor's session: its notifications go to the indexer, and updates come back from it."""

import asyncio
import os
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from simba_ls.formats import format_of
from simba_ls.model import Document, SimbaError
from simba_ls.repeats.dismissals import DISMISSALS_FILE
from simba_ls.server.buffers import Buffer
from simba_ls.server.client import Client
from simba_ls.server.indexer import Indexer, Update
from simba_ls.server.publisher import Publisher
from simba_ls.server.topic_store import TopicStore
from simba_ls.server.uris import Spellings, file_path, file_uri
from simba_ls.server.view import Editor, View
from simba_ls.server.watcher import Watcher
from simba_ls.settings import SETTINGS_FILES, Settings, updated
from simba_ls.sources.patterns import is_within
from simba_ls.workspace import Change, Close, Configure, Touch

_RULE_FILES = (*SETTINGS_FILES, DISMISSALS_FILE, ".gitignore")
_EXTENSION_KEYS = ("server", "trace", "colors")  # under `simba` in VS Code, but not for us
_PATIENCE_SECONDS = 1.0  # of a request for the index to take in the latest edit


class Session:
    def __init__(
        self,
        server: LanguageServer,
        params: types.InitializeParams,
        loop: asyncio.AbstractEventLoop,
    ) -> None:
        self.client = Client(server, loop)
        self.buffers: dict[str, Buffer] = {}
        self.last_used: str | None = None  # the URI that a command without arguments means
        self.view: View | None = None  # None during the first scan
        self.has_waited_for_topics = False
        self.indexer = Indexer(lambda update: self._from_thread(self._take, update))
        self._publisher = Publisher(self.client)
        self.topics = TopicStore(self.indexer.idle, self._publisher.topics_changed)
        self._from_thread: Any = loop.call_soon_threadsafe
        self._watcher = Watcher(
            lambda paths: self._from_thread(self._touch, paths),
            lambda problem: self._from_thread(self.client.tell, problem),
        )
        self._taken = 0
        self._updated = asyncio.Event()
        self._root_uris = [folder.uri for folder in params.workspace_folders or ()]
        if not self._root_uris and (params.root_uri or params.root_path):
            self._root_uris = [params.root_uri or file_uri(os.path.abspath(params.root_path or ""))]
        self._spellings = Spellings(self._root_uris)
        self._defaults = Settings()
        self._set_defaults(params.initialization_options)
        self.client.in_background(self._first_scan())

    async def settled(self) -> View:
        """The view, once it has all that the editor has told us."""
        wanted = self.indexer.submitted
        while self.view is None or self._taken < wanted:
            await self._updated.wait()
        return self.view

    async def first_topics(self) -> View:
        view = await self.settled()
        await self.topics.first_topics()
        return view

    async def current(self, uri: str) -> tuple[View, Document] | None:
        """The view and the document at `uri`, if the index has the editor's version of it."""
        self.last_used = uri
        if not self._is_current(uri):
            scanning = self.view is None
            await asyncio.wait(
                [waiting := self.client.in_background(self.settled())],
                timeout=0.02 if scanning else _PATIENCE_SECONDS,
            )
            waiting.cancel()
        document = self.view.document_at(uri) if self.view and self._is_current(uri) else None
        return (self.view, document) if self.view and document else None

    def reconfigure(self) -> None:
        self._spellings = Spellings(self._root_uris)
        self._submit(Configure(self._spellings.roots, self._defaults))

    def start(self, params: types.InitializedParams) -> None:
        if self.client.supports("workspace.did_change_watched_files.dynamic_registration"):
            options = {"watchers": [{"globPattern": "**/*"}]}
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            wanted = types.RegistrationParams([types.Registration("files", method, options)])
            self.client.in_background(self.client.request(types.CLIENT_REGISTER_CAPABILITY, wanted))

    def did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        if buffer := Buffer.opened(params.text_document):
            self._edit(buffer)

    def did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self.buffers.get(params.text_document.uri):
            version = params.text_document.version
            self._edit(buffer.changed(params.content_changes, version, self.client.encoding))

    def did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        self._touch_uris([params.text_document.uri])

    def did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if closed := self.buffers.pop(params.text_document.uri, None):
            self._publisher.clear(closed.uri)
            # The same file may still be open under another spelling, or through a link.
            twins = [b for b in self.buffers.values() if b.path == closed.path and b.is_source]
            self._submit(Close(closed.path), *(twin.as_edit() for twin in twins))

    def did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        self.client.in_background(self._reload_settings(params.settings))

    def did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {file_path(folder.uri) for folder in params.event.removed}
        self._root_uris = [uri for uri in self._root_uris if file_path(uri) not in removed]
        self._root_uris += [folder.uri for folder in params.event.added]
        self.reconfigure()

    def did_change_files(self, params: types.DidChangeWatchedFilesParams) -> None:
        self._touch_uris(change.uri for change in params.changes)

    def did_rename_files(self, params: types.RenameFilesParams) -> None:
        self._touch_uris(uri for file in params.files for uri in (file.old_uri, file.new_uri))

    def did_delete_files(self, params: types.DeleteFilesParams) -> None:
        self._touch_uris(file.uri for file in params.files)

    def cancel_progress(self, params: types.WorkDoneProgressCancelParams) -> None:
        self.client.cancel_progress(params.token)

    async def _first_scan(self) -> None:
        await self._reload_settings(None)
        async with self.client.progress("SIMBA") as report:
            self.indexer.progress = report
            self.indexer.start()
            await self.settled()

    async def _reload_settings(self, pushed: Any) -> None:
        if not self._set_defaults(pushed) and self.client.supports("workspace.configuration"):
            asked = types.ConfigurationParams([types.ConfigurationItem(section="simba")])
            answers = await self.client.request(types.WORKSPACE_CONFIGURATION, asked, seconds=2)
            if answers and answers[0] is not None:
                self._set_defaults({"simba": answers[0]})
        self.reconfigure()

    def _set_defaults(self, sent: Any) -> bool:
        """Take the editor's settings, if `sent` has any: under `simba`, or as they are."""
        if not isinstance(sent, dict):
            return False
        values = sent.get(
            "simba", {f.name: sent[f.name] for f in fields(Settings) if f.name in sent}
        )
        if not isinstance(values, dict) or not (values or "simba" in sent):
            return False
        self._defaults = Settings()
        for key in sorted(values.keys() - _EXTENSION_KEYS):
            try:
                self._defaults = updated(self._defaults, {key: values[key]}, "simba.")
            except SimbaError as error:
                self.client.tell(f"in the editor's settings: {error}", types.MessageType.Error)
        return True

    def _edit(self, buffer: Buffer) -> None:
        self.buffers[buffer.uri] = buffer
        if buffer.is_source:
            self.last_used = buffer.uri
            self._submit(buffer.as_edit())

    def _touch_uris(self, uris: Iterable[str]) -> None:
        # The last part is not resolved: it may be a link that has just come or gone.
        parts = (os.path.split(path) for path in map(file_path, uris) if path)
        self._touch([os.path.join(os.path.realpath(folder), name) for folder, name in parts])

    def _touch(self, paths: list[str]) -> None:
        names = set(map(os.path.basename, paths))
        whole_root = any(is_within(root, path) for root in self._spellings.roots for path in paths)
        if whole_root or names.intersection(_RULE_FILES):
            self.reconfigure()
        elif paths := [path for path in paths if format_of(path) or not os.path.isfile(path)]:
            self._submit(*map(Touch, paths))

    def _submit(self, *changes: Change) -> None:
        sources = {uri: buffer for uri, buffer in self.buffers.items() if buffer.is_source}
        self.indexer.submit(list(changes), Editor(sources, self._spellings, self.client.encoding))

    def _is_current(self, uri: str) -> bool:
        buffer = self.buffers.get(uri)
        indexed = self.view.editor.buffers.get(uri) if self.view else None
        return buffer is None or not buffer.is_source or indexed is buffer

    def _take(self, update: Update) -> None:
        self.view, self._taken = update.view, update.number
        self._updated.set()
        self._updated = asyncio.Event()
        self._publisher.publish(update, self.buffers)
        self._watcher.watch(update.view.snapshot.folders)
        self.topics.follow(update.view.snapshot)
