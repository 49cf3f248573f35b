"""Under `serve`: notice an edit soon, in the pages or in whatever they depend on."""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

from watchdog.events import FileModifiedEvent
from watchdog.observers.api import BaseObserver

from triaje.publish.inputs import fingerprint

PAUSE = 0.05  # seconds between looks, at least


class Watcher:
    """Watchdog cannot wait for a file that does not exist yet, or for a folder's listing."""

    def __init__(self) -> None:
        self.inputs: dict[tuple[str, str, str], object] = {}
        self.stopped = threading.Event()

    def follow(self, inputs: Iterable[tuple[str, str, str]]) -> None:
        # With no status yet, the first look also catches an edit made during the build.
        self.inputs = dict.fromkeys(inputs, "unseen")

    def start(self, observer: BaseObserver, docs: str) -> None:
        """A change is passed on as a change in `docs`, which `observer` already watches."""
        threading.Thread(target=self._watch, args=(observer, docs), daemon=True).start()

    def _watch(self, observer: BaseObserver, docs: str) -> None:
        pause = PAUSE
        while not self.stopped.wait(pause):
            started = time.thread_time()
            for emitter in list(observer.emitters):
                if emitter.is_alive() and emitter.watch.path == docs:
                    emitter.queue_events(0)  # left alone, it looks twice a second
                    for path in self._changed():
                        emitter.queue_event(FileModifiedEvent(path))
            pause = max(PAUSE, 20 * (time.thread_time() - started))  # a twentieth of a core

    def _changed(self) -> list[str]:
        changed, inputs = [], self.inputs
        for (use, path, seen), before in list(inputs.items()):
            inputs[use, path, seen] = now = _status(path)
            if now != before and fingerprint(use, path) != seen:
                changed.append(path)
        return changed


def _status(path: str) -> object:
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None
