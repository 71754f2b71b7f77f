"""A small editor that drives the real server over stdio, for tests and benchmarks."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path

SECONDS = 60
CAPABLE = {
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "workspace": {
        "configuration": True,
        "inlayHint": {"refreshSupport": True},
        "workspaceEdit": {"documentChanges": True},
    },
}


class RequestFailed(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def position(line, character):
    return {"line": line, "character": character}


def span(line, character, end_line, end_character):
    return {"start": position(line, character), "end": position(end_line, end_character)}


def uri_of(file):
    return file.as_uri() if isinstance(file, Path) else file


class Editor:
    def __init__(self, command=(sys.executable, "-m", "simba_ls", "serve"), cwd=None, env=None):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=os.environ | (env or {}),
        )
        self.settings = None
        self.answers = {"window/showDocument": {"success": True}}
        self.received = []  # every notification and request from the server
        self.versions = {}
        self.published = {}  # the latest parameters for each URI
        self.stderr = ""
        self._ids = count(1)
        self._waiting = {}
        self._news = threading.Condition()
        self._writing = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()
        self._logger = threading.Thread(target=self._read_log, daemon=True)
        self._logger.start()

    def initialize(self, *roots, capabilities=CAPABLE, **params):
        folders = [{"uri": uri_of(root), "name": "root"} for root in roots]
        params = {"processId": os.getpid(), "rootUri": None, "workspaceFolders": folders} | params
        self.server = self.request("initialize", {"capabilities": capabilities} | params)
        self.notify("initialized", {})
        return self

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def notify(self, method, params):
        self.send({"jsonrpc": "2.0", "method": method, "params": params})

    def begin(self, method, params):
        """Send a request. The future has its `id`."""
        future = Future()
        future.id = next(self._ids)
        self._waiting[future.id] = future
        self.send({"jsonrpc": "2.0", "id": future.id, "method": method, "params": params})
        return future

    def request(self, method, params=None):
        return self.begin(method, params).result(SECONDS)

    def command(self, name, *arguments):
        return self.request("workspace/executeCommand", {"command": name, "arguments": arguments})

    def ask(self, method, file, **params):
        return self.request(
            f"textDocument/{method}", {"textDocument": {"uri": uri_of(file)}} | params
        )

    def open(self, file, text=None, language="markdown"):
        uri = uri_of(file)
        text = file.read_bytes().decode() if text is None else text
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return uri

    def change(self, file, text, where=None):
        uri = uri_of(file)
        self.versions[uri] += 1
        change = {"text": text} | ({"range": where} if where else {})
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )

    def close(self, file):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri_of(file)}})

    def wait_for(self, condition):
        with self._news:
            result = self._news.wait_for(condition, SECONDS)
        assert result, f"the server never got there; last messages: {self.received[-3:]}"
        return result

    def diagnostics(self, file, count=None):
        """Those of the file's current version; with `count`, once there are that many."""
        uri = uri_of(file)

        def arrived():
            params = self.published.get(uri, {})
            is_current = params.get("version") == self.versions[uri]
            return is_current and count in (None, len(params["diagnostics"])) and params

        return self.wait_for(arrived)["diagnostics"]

    def messages(self, method):
        return [message.get("params") for message in self.received if message["method"] == method]

    def stop(self):
        """Shut down as an editor does, and return the exit status."""
        try:
            if self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit", None)
            return self.process.wait(SECONDS)
        finally:
            self.process.kill()
            self._logger.join(SECONDS)

    def _read_log(self):
        for line in self.process.stderr:
            self.stderr += line.decode(errors="replace")

    def _read(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._receive(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        for future in self._waiting.values():
            future.set_exception(ConnectionError(f"the server exited: {self.stderr}"))

    def _receive(self, message):
        if "method" not in message:
            future = self._waiting.pop(message["id"])
            if "error" in message:
                future.set_exception(RequestFailed(message["error"]))
            else:
                future.set_result(message["result"])
            return
        if "id" in message:
            answers = self.answers | {"workspace/configuration": [self.settings]}
            reply = {
                "jsonrpc": "2.0",
                "id": message["id"],
                "result": answers.get(message["method"]),
            }
            # From another thread: the server may be writing to us, and we must go on reading.
            threading.Thread(target=self._reply, args=(reply,), daemon=True).start()
        with self._news:
            self.received.append(message)
            if message["method"] == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            self._news.notify_all()

    def _reply(self, reply):
        with suppress(BrokenPipeError, ValueError):  # the server may have exited meanwhile
            self.send(reply)
