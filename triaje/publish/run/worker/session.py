"""Run one page's blocks, values and claims in order, and report what each gave."""

import builtins
import os
import re
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import matplotlib
import numpy as np

import triaje
from triaje.publish.result import DONE, Frame, Job, Send, StepMistake, Task
from triaje.publish.run.worker import display, expressions
from triaje.publish.run.worker.origins import is_authors
from triaje.publish.run.worker.shell import Shell
from triaje.publish.run.worker.tracking import Tracker
from triaje.publish.run.worker.transcript import MistakeError, Transcript


def run(job: Job, root: Path, send: Send, environment: dict[str, str]) -> None:
    session = _Session(Shell.instance(), root, send)
    tracker = Tracker(send, environment)
    try:
        session.prepare(job, tracker)
        for session.step, task in enumerate(job.tasks):
            send("steps", (session.block if task.kind == "block" else session.expression)(task))
    except BaseException as error:
        session.fail(error)
    tracker.escapes.finish("\n".join(task.code for task in job.tasks))


class _Session:
    def __init__(self, shell: Shell, root: Path, send: Send) -> None:
        self.shell, self.root, self.send = shell, root, send
        self.step = 0
        self.transcript = Transcript(self.abandon)

    @property
    def filename(self) -> str:
        return f"<step {self.step}>"

    def prepare(self, job: Job, tracker: Tracker) -> None:
        os.chdir(self.root)
        sys.path.insert(0, str(self.root))
        sys.argv = [""]
        os.environ["TRIAJE_DECIMAL"] = job.language.decimal  # for `triaje.spanish`
        os.environ["TRIAJE_AND"] = job.language.say("y", "and")
        triaje.__path__.insert(0, str(self.root / "triaje"))  # the site's own copy comes first
        np.random.seed()  # forked workers would all draw the same numbers
        builtins.input = _no_keyboard
        warnings.showwarning = self.warn  # type: ignore[assignment]
        threading.excepthook = lambda raised: self.fail(raised.exc_value or Exception())
        tracker.start()
        if Path("matplotlibrc").is_file():
            matplotlib.rc_file("matplotlibrc")
        if in_notebook := job.path.lower().endswith(".ipynb"):
            _settle_beside(self.root / job.path, job.tasks)
        self.display = display.Display(self.shell, self.transcript, in_notebook, job.language)

    def block(self, task: Task) -> list[dict[str, Any]]:
        self.transcript.begin()
        error = self.shell.run(task.code, self.filename)
        if error is None and task.raises:
            raise MistakeError("El bloque lleva «raises-exception» y no lanza ninguna excepción.")
        is_expected = task.raises or type(error).__name__ == task.saved_error
        if error and (not is_expected or isinstance(error, SystemExit | MistakeError)):
            raise error
        if error and not task.raises:
            message = (
                f"La celda lanza {task.saved_error}, como cuando se guardó, y así se publica. "
                "Si es a propósito, ponle la etiqueta «raises-exception»."
            )
            self.send("warnings", StepMistake(self.step, 0, message))
        self.display.end_block()
        if error:
            name, reason = type(error).__name__, str(error)
            self.transcript.add(
                {"output_type": "error", "ename": name, "evalue": reason, "traceback": []}
            )
        return self.transcript.take()

    def expression(self, task: Task) -> str | None:
        """A value or a claim that fails does not stop the page."""
        try:
            evaluate = expressions.value if task.kind == "value" else expressions.claim
            return evaluate(task.code, self.filename, self.shell.user_ns)
        except Exception as error:
            self.fail(error)
            return None
        finally:
            self.display.discard()

    def fail(self, error: BaseException) -> None:
        frames = self.own(traceback.extract_tb(error.__traceback__))
        if isinstance(error, SyntaxError):
            name = error.filename if error.filename != "<tokenize>" else self.filename
            place = traceback.FrameSummary(name or "", error.lineno, "", line=error.text or "")
            frames += self.own([place])
        line = next((frame.line for frame in frames if frame.origin == self.step), 0)
        false_claim = isinstance(error, MistakeError) and error.false_claim
        self.send("failures", StepMistake(self.step, line, _describe(error), frames, false_claim))

    def warn(self, message: Any, category: Any, filename: str, lineno: int, *_: Any) -> None:
        if str(message).startswith("To exit: use"):  # IPython's remark on a SystemExit
            return
        frames = self.own(
            [*traceback.extract_stack(), traceback.FrameSummary(filename, lineno, "")]
        )
        in_page = [frame for frame in frames if isinstance(frame.origin, int)]
        step, line = (int(in_page[-1].origin), in_page[-1].line) if in_page else (self.step, 0)
        text = f"{category.__name__}: {message}"
        if frames and isinstance(frames[-1].origin, str):
            text += f" (en {frames[-1].origin}:{frames[-1].line})"
        self.send("warnings", StepMistake(step, line, f"Aviso de Python. {text}"))

    def abandon(self, message: str) -> None:
        """End the page from any thread, in a way that its code cannot catch."""
        self.send("failures", StepMistake(self.step, 0, message))
        self.send(DONE, None)
        threading.Event().wait()

    def own(self, stack: list[traceback.FrameSummary]) -> tuple[Frame, ...]:
        frames = []
        for entry in stack:
            line, code = entry.lineno or 1, (entry.line or "").strip()
            if step := re.fullmatch(r"<step (\d+)>", entry.filename):
                frames.append(Frame(int(step[1]), line - 1, code))
            elif is_authors(entry.filename):
                path = Path(entry.filename)
                with suppress(ValueError):
                    path = path.relative_to(self.root)
                frames.append(Frame(path.as_posix(), line, code))
        return tuple(dict.fromkeys(frames))  # a runaway recursion shows once


def _settle_beside(notebook: Path, tasks: list[Task]) -> None:
    """Jupyter runs a notebook in its folder. One that names a file there expects that."""
    sys.path.insert(1, str(notebook.parent))
    quoted = (name for task in tasks for name in re.findall(r"""["']([^"'\n]+)["']""", task.code))
    relative = (name for name in quoted if name.strip("./ ") and not os.path.isabs(name))
    if any(os.path.exists(notebook.parent / name) for name in relative):
        os.chdir(notebook.parent)


def _describe(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, MistakeError):
        return str(error)
    if isinstance(error, SystemExit):
        return "Una página no puede cerrar el intérprete (sys.exit)."
    if isinstance(error, SyntaxError):
        kind = name if isinstance(error, IndentationError) else "SyntaxError"
        return f"Error de sintaxis. {kind}: {error.msg}"
    return f"El código falla. {name}: {str(error)[:2000]}".removesuffix(": ")


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise MistakeError(
        "Una página no puede usar input(): nadie teclea mientras se construye el sitio."
    )
