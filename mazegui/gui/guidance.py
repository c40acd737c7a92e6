"""Decides what the main window's banner says: what to do next, or how the run is going."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from mazegui.core.code_lines import CodeLine
from mazegui.core.program import BringsMaze
from mazegui.gui.common.banner import NO_MARKERS, Notice, outcome_notice
from mazegui.gui.common.deferred import Deferred
from mazegui.gui.editing.tools import TOOLS
from mazegui.gui.importing.opener import Opener
from mazegui.gui.presenting.presentation import PRESENTING_HINT
from mazegui.gui.running.commands import GO_ON
from mazegui.gui.running.stand_ins import can_backtrack, go_on_backtracking, go_on_with
from mazegui.gui.watching.program_maze import TAKE_MAZE, ProgramMaze
from mazegui.gui.why.tutor import Tutor
from mazegui.gui.workspace import Workspace
from mazegui.i18n import Message, sentences
from mazegui.programs.bots import Bot

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.gui.watching.guess_bar import GuessBar

_HINT = Notice("hint", Message("Press Play to watch the robot. Click or drag on the grid to draw walls."))


def _paused_at(line: CodeLine) -> Message:
    if line.file:
        return Message("Paused at the breakpoint on line {line} of {file}.", line=line.line, file=line.file)
    return Message("Paused at the breakpoint on line {line}.", line=line.line)


def _about_to_run(line: CodeLine) -> Message:
    if line.file:
        return Message("Line {line} of {file} is about to run.", line=line.line, file=line.file)
    return Message("Line {line} is about to run.", line=line.line)


def _offer_what_is_missing(guess_bar: GuessBar, run: Run, ending: Notice) -> Notice | None:
    """The ending with an offer, if the user's program needs another Python, or input."""
    offer_of_python = guess_bar.python_choice.notice(run, ending)
    if offer_of_python:
        return offer_of_python
    offer_of_input = guess_bar.missing_input(run)
    return ending._replace(offer=offer_of_input, accept=guess_bar.ask_for_input) if offer_of_input else None


class Guidance(QObject):
    def __init__(
        self, workspace: Workspace, program_maze: ProgramMaze, guess_bar: Deferred[GuessBar], opener: Opener
    ) -> None:
        super().__init__(workspace)
        self._controller = workspace.controller
        self._canvas = workspace.canvas
        self._bot_view = workspace.bot_view
        self._program_maze = program_maze
        self._guess_bar = guess_bar
        self._opener = opener
        self._tutor = Tutor(workspace)
        workspace.advise_with(self._notice)
        workspace.document.route_searched.connect(workspace.show_advice)
        workspace.controller.program_changed.connect(workspace.show_advice)
        workspace.canvas.selected.connect(workspace.show_advice)

    def _notice(self) -> Notice:
        run = self._controller.run
        if run is None:
            return self._before_a_run()
        if self._controller.cause:
            return self._tutor.explanation(self._controller.cause)
        if self._controller.at_end:
            return self._at_the_end(run)
        return self._during(run)

    def _without_compiler(self, reason: Message) -> Notice:
        from mazegui.gui.watching.compiler_choice import CHOOSE_COMPILER

        choose = self._guess_bar.get().compiler_choice.ask
        take = None if self._canvas.is_presenting else (TAKE_MAZE, self._take_maze)
        return Notice("warn", reason, CHOOSE_COMPILER, choose, take)

    def _take_maze(self) -> None:
        """With no run to show which table is the maze, the importer may still read one, or ask."""
        if self._program_maze.maze:
            self._program_maze.take()
        else:
            self._opener.open_data(self._controller.program.source.encode(errors="replace"))

    def _before_a_run(self) -> Notice:
        tool = self._canvas.tool
        maze = self._canvas.scene.maze
        guess_bar = self._guess_bar.made  # There is none until the user has a program.
        lack = guess_bar.compiler_choice.lack() if guess_bar else None
        if lack:
            return self._without_compiler(lack)
        if self._canvas.is_presenting:
            return PRESENTING_HINT
        if isinstance(self._controller.program, BringsMaze):
            return Notice("hint", self._program_maze.hint)
        if tool is TOOLS["start"] and maze.start and not maze.goals:
            return Notice("hint", Message("Now place the goal with its tool, then press Play."))
        if self._canvas.holds_terrain:
            return Notice("hint", TOOLS["terrain"].tip)
        if tool is not TOOLS["wall"]:
            return Notice("hint", tool.tip)
        return _HINT if maze.has_markers else NO_MARKERS

    def _during(self, run: Run) -> Notice:
        controller = self._controller
        line, _failed = controller.marked_line
        if line in controller.lines.breakpoints and not controller.playing:
            text = _paused_at(line)
        elif controller.lines.moment:
            text = _about_to_run(line)
        elif controller.live_run and controller.live_run.building:
            text = Message("Building {name}…", name=run.program.name)
        elif controller.live_run and controller.live_run.awaited:
            text = controller.live_run.awaited
        else:
            author = run.author_of(controller.step + 1)
            text = Message("{navigator} — {promise}", navigator=author.title, promise=author.description)
        if controller.recording:
            return Notice("hint", text, Message("Stop"), controller.stop)
        return Notice("hint", text)

    def _at_the_end(self, run: Run) -> Notice:
        """How the run ended, with a button for each way in which it could go further."""
        controller = self._controller
        notice = outcome_notice(run)
        notice = notice._replace(text=self._bot_view.numbering.message(notice.text))
        if isinstance(run.program, Bot) and run.ending and run.ending.waits_for_reset:
            once = partial(go_on_with, controller, run.program.with_reset(run.steps))
            always = partial(go_on_with, controller, run.program.with_every_reset())
            second_offer = Message("Every time"), always
            return notice._replace(offer=Message("Press reset"), accept=once, second_offer=second_offer)
        if isinstance(run.program, Bot) and run.ending and run.ending.by_repetition:
            run_on = partial(go_on_with, controller, run.program.running_on())
            return notice._replace(offer=Message("Let it run on"), accept=run_on)
        if run.ending and run.ending.needs_compiler:
            return self._without_compiler(run.ending.message)
        guess_bar = self._guess_bar.made
        offer_to_supply = _offer_what_is_missing(guess_bar, run, notice) if guess_bar else None
        if offer_to_supply:
            return offer_to_supply
        question = run.findings.question if run.findings else None
        if question and isinstance(run.program, BringsMaze):
            settle = partial(self._guess_bar.get().settle, question.guesses)
            text = sentences(notice.text, question.text)
            notice = notice._replace(text=text, offer=Message("Yes"), accept=settle)
            return self._tutor.offer(run, notice)
        if can_backtrack(controller):
            notice = notice._replace(offer=GO_ON, accept=partial(go_on_backtracking, controller))
        only_builds = run.findings and run.findings.built_by and not run.maze.start
        if only_builds and not self._canvas.is_presenting:
            return notice._replace(offer=TAKE_MAZE, accept=self._program_maze.take)
        return self._tutor.offer(run, notice)
