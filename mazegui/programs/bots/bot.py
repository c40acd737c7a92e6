"""A bot as a program: what to start, where, and when to stop."""

from __future__ import annotations

import math
import os
import re
import shlex
import shutil
from collections.abc import Iterable
from typing import TYPE_CHECKING

from mazegui.core.errors import MazeError
from mazegui.core.outcome import Ending
from mazegui.core.program import Program
from mazegui.core.storage.board import Board
from mazegui.i18n import Message, _, verbatim
from mazegui.process.system import WINDOWS, python

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.core.trace.recorder import Recorder

PATIENCE_SECONDS = 10.0  # A virtual machine such as Java's starts well within this.
RESET_WHEN_IDLE = ("never", "once", "always")
# After this share of its patience, a bot that only polls its reset button is taken to be waiting for it.
_IDLE_PATIENCE = 0.1
# For this share of its patience, a bot that repeats itself or waits may show that it does more.
_TRIAL_PATIENCE = 0.3
# A bot has so many times a script's time limit, since it makes several attempts, and may sleep between them.
_SLOWNESS = 6
# A word as `shlex.quote` writes it, or one in which only double quotes group, or an unclosed quote.
_WINDOWS_WORD = re.compile(r"""('[^']*'(?:"'"'[^']*')*)(?!\S)|((?:"[^"]*"|[^\s"])+)|(")""")
_ARGUMENTS = (
    "command",
    "folder",
    "name",
    "build",
    "stop_at_goal",
    "runs",
    "run_on",
    "reset_at",
    "reset_when_idle",
    "patience",
)


class Bot(Program):
    """A command that speaks the mms protocol.

    `runs` ends the run at that arrival on a goal from the start. `stop_at_goal` is the same as `runs=1`.
    `run_on` lets a bot go on to a limit, though it repeats itself or waits for its reset button.
    `reset_at` is the step, or the steps, after which the reset button is pressed.
    `reset_when_idle` presses it when the bot waits for it: "never", "once" or "always". If it is not
    pressed, the run ends, and `run.ending.waits_for_reset` is true.
    `patience` is how many seconds the bot may take to start, or to think.
    """

    isolated = True

    def __init__(
        self,
        command: str,
        folder: str = "",
        *,
        name: str = "",
        build: str = "",
        stop_at_goal: bool = False,
        reset_at: int | Iterable[int] | None = None,
        patience: float = PATIENCE_SECONDS,
        runs: int | None = None,
        run_on: bool = False,
        reset_when_idle: str = "never",
    ) -> None:
        self.words = split_command(command)
        self.build_words = split_command(build) if build.strip() else []
        self.reset_at = tuple(reset_at) if isinstance(reset_at, Iterable) else reset_at
        if runs is not None and runs < 1:
            raise MazeError(Message("The number of runs must be 1 or more."))
        if reset_when_idle not in RESET_WHEN_IDLE:
            raise MazeError(Message("reset_when_idle must be “never”, “once” or “always”."))
        if any(step < 0 for step in self.resets):
            raise MazeError(Message("The step of the reset must be 0 or more."))
        if not patience > 0:
            raise MazeError(Message("The time to wait for a bot must be more than 0 seconds."))
        self.command = command
        self.folder = folder
        self.build = build
        self.stop_at_goal = stop_at_goal
        self.runs = runs
        self.run_on = run_on
        self.reset_when_idle = reset_when_idle
        self.patience = patience
        self.slowness = _SLOWNESS * max(1, patience / PATIENCE_SECONDS)
        self.name = name or command
        self.title = verbatim(self.name)

    @property
    def description(self) -> Message:
        return Message("A micromouse bot.")

    @property
    def listing(self) -> str:
        """As comments, so that nothing in it is coloured as code."""
        lines = (
            _("The yellow walls, the colours and the numbers on the maze are what the bot believes."),
            _("What it prints is in the log. Click a row to go back to that moment."),
            _("Command: {command}", command=" ".join(self.command.splitlines())),
        )
        return "\n\n".join(f"# {line}" for line in lines)

    @property
    def files(self) -> list[str]:
        """Any word may name a file, and so may a part of one: `--table=t.csv`, `sh -c "./a b"`."""
        words = self.words + self.build_words
        words += re.split(r"[\s=;&|<]", " ".join(words))
        paths = [os.path.join(self.folder, word) for word in words]  # noqa: PTH118
        return [*words, *paths, shutil.which(self.words[0]) or ""]

    @property
    def resets(self) -> tuple[int, ...]:
        """The steps of `reset_at`, in order."""
        steps = self.reset_at
        if steps is None:
            return ()
        if isinstance(steps, Iterable):
            return tuple(sorted(set(steps)))
        return (steps,)

    def with_options(self, **changes: object) -> Bot:
        """The same bot with some of the constructor's arguments changed: `with_options(run_on=True)`."""
        arguments = {name: getattr(self, name) for name in _ARGUMENTS}
        arguments.update(changes)
        return type(self)(**arguments)

    @property
    def build_folder(self) -> str | None:
        """The folder whose files a build replaces, if the bot has a build."""
        if not self.build_words:
            return None
        return os.path.realpath(os.path.expanduser(self.folder))  # noqa: PTH111

    def already_built(self) -> Bot:
        return self.with_options(build="")

    def until_goal(self) -> Bot:
        return self.with_options(stop_at_goal=True)

    def with_reset(self, step: int) -> Bot:
        return self.with_options(reset_at=(*self.resets, step))

    def with_every_reset(self) -> Bot:
        return self.with_options(reset_when_idle="always")

    def running_on(self) -> Bot:
        return self.with_options(run_on=True)

    def ending_if_stopped(self, run: Run, ending: Ending) -> Ending:
        """The goal and the score are those of the steps that are kept. The child may have been ahead."""
        from mazegui.programs.bots.attempts import statistics_at
        from mazegui.programs.host import Status  # It is imported here, since it would slow the start.

        last = statistics_at(run, run.steps)
        return Status({}, reached=last.best is not None, score=last.score).settle(ending)

    def summary_of(self, run: Run) -> dict[str, object]:
        from mazegui.programs.bots.attempts import attempts

        return {"runs": [each.summary() for each in attempts(run)]}

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        # Only the child process needs these, and they would slow the window's start.
        from mazegui.process.child import Parent
        from mazegui.programs.bots.laps import Laps
        from mazegui.programs.bots.mouse import Mouse
        from mazegui.programs.bots.reset_button import ResetButton
        from mazegui.programs.bots.serve import BotSettings, serve
        from mazegui.programs.bots.trial import Trial
        from mazegui.programs.host import hosting

        host = hosting(recorder)
        trial_seconds = _TRIAL_PATIENCE * self.patience
        trial = Trial(Parent.current.report, host.steps_left, trial_seconds)
        idle_seconds = _IDLE_PATIENCE * self.patience
        longest_wait = math.inf if self.run_on else trial_seconds
        button = ResetButton(trial.recorder, self.resets, self.reset_when_idle, idle_seconds, longest_wait)
        runs = 1 if self.stop_at_goal else self.runs
        # A reset that is still to come may change what the bot does.
        laps = Laps(trial, runs, may_cut=lambda: not (self.run_on or button.planned))
        mouse = Mouse(board, trial.recorder, button, laps)
        settings = BotSettings(self.words, self.build_words, self.folder, self.patience)
        return serve(settings, mouse, board, trial, host)


def example_bot() -> Bot:
    from mazegui.locate import resource  # It is imported here, since it would slow the start of a bot's run.

    script = resource("bots", "flood_fill.py")
    return Bot(shlex.join([python(), str(script)]), str(script.parent), name=script.name)


def split_command(command: str, windows: bool = WINDOWS) -> list[str]:
    """Quotes group words. On Windows a backslash is part of a path, and so is an apostrophe inside a word."""
    if "\0" in command:
        raise MazeError(Message("A command cannot hold a null character."))
    try:
        words = _windows_words(command) if windows else shlex.split(command)
    except ValueError:
        message = Message(
            "This command has an unclosed quote, or ends in a backslash: {command}", command=command
        )
        raise MazeError(message) from None
    if not words or not words[0]:
        raise MazeError(Message("The bot's command is empty."))
    return words


def _windows_words(command: str) -> list[str]:
    words = []
    for quoted, plain, unclosed in _WINDOWS_WORD.findall(command):
        if unclosed:
            raise ValueError(command)
        words.append(shlex.split(quoted)[0] if quoted else plain.replace('"', ""))
    return words
