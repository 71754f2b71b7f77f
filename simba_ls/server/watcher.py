"""Changes on disk. Neovim reports none, and other editors miss some, so the server watches too."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Collection

# Linux needs a watch for each folder anyway. Naming them keeps it out of .git and node_modules,
# which the library would walk while holding the interpreter. Elsewhere one watch covers a tree.
_BY_FOLDER = sys.platform == "linux"


class Watcher:
    def __init__(self, changed: Callable[[list[str]], None], failed: Callable[[str], None]) -> None:
        self._changed = changed
        self._failed = failed
        self._folders: Collection[str] = frozenset()
        self._stop = threading.Event()

    def watch(self, folders: frozenset[str]) -> None:
        if folders == self._folders:
            return
        new = folders.difference(self._folders)
        previous, self._stop, self._folders = self._stop, threading.Event(), folders
        arguments = folders if _BY_FOLDER else _tops(folders), _tops(new), previous, self._stop
        threading.Thread(target=self._run, args=arguments, daemon=True).start()

    def _run(
        self,
        folders: Collection[str],
        new: list[str],
        previous: threading.Event,
        stop: threading.Event,
    ) -> None:
        import watchfiles

        try:
            batches = watchfiles.watch(
                *filter(os.path.isdir, folders),
                watch_filter=None,
                recursive=not _BY_FOLDER,
                debounce=500,
                step=100,
                rust_timeout=500,
                yield_on_timeout=True,
                stop_event=stop,
                ignore_permission_denied=True,
            )
            for batch in batches:
                # The first batch shows that this watch is on. Only then may the last one end, and
                # new folders are looked at again for what happened before they were watched.
                previous.set()
                if paths := [*new, *(path for _, path in batch)]:
                    self._changed(paths)
                new = []
        except FileNotFoundError:
            # A folder went away just now. Reading the folders again starts another watch.
            self._folders = frozenset()
            self._changed(_tops(folders))
        except Exception as error:
            logging.getLogger(__name__).exception("Cannot watch files")
            self._failed(f"changes made outside the editor may be missed: {error}")
        finally:
            previous.set()


def _tops(folders: Collection[str]) -> list[str]:
    return [
        folder
        for folder in folders
        if (parent := os.path.dirname(folder)) not in folders or parent == folder
    ]
