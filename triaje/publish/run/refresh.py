"""Give each page a result that is true now."""

import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache as memoized
from pathlib import Path

from triaje.publish.read.notebook import saved_error
from triaje.publish.read.page import Page
from triaje.publish.read.parts import Block, Mistake, Value
from triaje.publish.result import Job, Result, Task
from triaje.publish.run import runner
from triaje.publish.run.cache import Cache
from triaje.publish.run.fingerprints import READ, fingerprint
from triaje.publish.run.runner import Run
from triaje.publish.run.sharing import Sharing

# Not MkDocs' plugin logger, whose prefix would keep a message from starting with `file:line`.
log = logging.getLogger("mkdocs.plugins.triaje")
ROUNDS = 10  # how long a chain of pages may be, each reading what the last one wrote


class Refresh:
    """One build's runs. Under `serve`, one stops as soon as the author changes what it runs."""

    def __init__(
        self,
        read: Callable[[], list[Page]],
        cache: Cache,
        root: Path,
        timeout: float,
        serving: bool,
    ) -> None:
        self.read, self.cache, self.root = read, cache, root
        self.timeout, self.serving = timeout, serving
        self.runs: dict[str, Run] = {}  # each page's latest, by its path

    def begin(self, previewing: bool) -> list[Page]:
        """Only a preview trusts the cache, because no tracker sees every input."""
        self._read_pages()
        for path, job in self.jobs.items():
            if previewing and (stored := self.cache.result(job)):
                self.runs[path] = Run(job, stored)
        if cached := len(self.runs):
            log.info(f"{cached} {'página' if cached == 1 else 'páginas'} desde la caché")
        if cached < len(self.jobs):
            runner.warm_up()
        return self.pages

    def finish(self) -> list[Page]:
        pending = [path for path in self.jobs if path not in self.runs]
        refused: dict[str, str] = {}
        for again in range(ROUNDS):
            if pending:
                self._run(pending)
            sharing = Sharing(self._results(), self.root)
            refused = sharing.conflicts()
            pending = [] if refused or not pending else self._outdated(sharing, bool(again))
            if not pending:
                break
        restless = "Los archivos que lee esta página cambian cada vez que se construye el sitio."
        refused |= dict.fromkeys(pending, restless)
        for page in self.pages:
            if page.path in self.runs:
                page.result = self.runs[page.path].result
            if message := refused.get(page.path):
                page.mistakes.append(Mistake(page.chapter.steps[0].line, message))
        for path, run in self.runs.items():
            if run.ended:
                self.cache.keep(run.job, None if path in refused else run.result)
        return self.pages

    def _read_pages(self) -> None:
        self.pages = self.read()
        # A page that could not be split into blocks would only fail in misleading ways.
        runnable = (p for p in self.pages if p.chapter.steps and not p.chapter.mistakes)
        self.jobs = {page.path: job(page) for page in runnable}
        self.runs = {path: run for path, run in self.runs.items() if run.job == self.jobs.get(path)}

    def _run(self, pending: list[str]) -> None:
        # The longest go first, as far as can be told, so that none is left running alone.
        slow = {page.path for page in self.pages if page.meta.get("lenta")}
        jobs = sorted(
            (self.jobs[path] for path in pending),
            key=lambda job: (job.path not in slow, -sum(len(task.code) for task in job.tasks)),
        )
        for run in runner.run(jobs, self.root, self.timeout, self._is_superseded):
            self.runs[run.job.path] = run
            seconds = f"{run.ended - run.started:.2f} s".replace(".", ",")
            reason = next(iter(run.result.untracked), None)
            note = f"; no se guarda en la caché porque {reason}" if reason else ""
            log.info(f"{run.job.path} ejecutada en {seconds}{note}")
        done = [self.runs[path] for path in pending]
        seen = {os.path.realpath(name) for run in self.runs.values() for name in run.result.written}
        for run in done:
            if run.result.untracked:
                run.result.written += _changed_during(run, but=seen)
        if any(run.result.written or run.result.untracked for run in done):
            self._read_pages()  # a page may have written another

    def _results(self) -> dict[str, Result]:
        return {path: run.result for path, run in self.runs.items()}

    def _outdated(self, sharing: Sharing, again: bool) -> list[str]:
        """Those that must run again, but for any that waits for one of them."""
        now = memoized(fingerprint)

        def is_outdated(run: Run | None) -> bool:
            if not run:
                return True
            if sources := sharing.sources[run.job.path]:
                # Its own files count too: how often it has run depends on who finished first.
                too_soon = any(self.runs[source].ended > run.started for source in sources)
                return too_soon or any(now(u, p) != seen for u, p, seen in run.result.inputs)
            # An author saved a file meanwhile. Or a program did, which may do so in every run.
            return not (again and run.result.untracked) and run.result.is_outdated(now)

        outdated = [path for path in self.jobs if is_outdated(self.runs.get(path))]
        return [path for path in outdated if not sharing.sources.get(path, {}).keys() & outdated]

    def _is_superseded(self, run: Run) -> bool:
        return self.serving and (
            run.job not in map(job, self.read())
            or (not run.result.untracked and run.result.is_outdated(fingerprint))
        )


def _changed_during(run: Run, but: set[str]) -> list[str]:
    """The data that a page read and that, unseen, its programs seem to have written."""
    changed = []
    for use, path, _ in run.result.inputs:
        if use == READ and not path.endswith(".py") and os.path.realpath(path) not in but:
            with suppress(OSError):
                if os.path.isfile(path) and run.started <= os.path.getmtime(path) <= run.ended:
                    changed.append(path)
    return changed


def job(page: Page) -> Job:
    tasks = [
        Task(
            "block",
            without_leading_blanks(step.code),
            "raises-exception" in step.tags,
            saved_error(step),
        )
        if isinstance(step, Block)
        else Task("value" if isinstance(step, Value) else "claim", step.code)
        for step in page.chapter.steps
    ]
    return Job(page.path, tasks, page.language)


def without_leading_blanks(code: str) -> str:
    """IPython drops them too, and would number the lines without them."""
    return re.sub(r"\A(?:[ \t]*\n)+", "", code)
