"""Decides what the banner says: what to do next, or how the run is going."""

from functools import partial

from PySide6.QtCore import QObject

from mazegui.core.program import BringsMaze
from mazegui.gui.bots.commands import GO_ON
from mazegui.gui.common.banner import NO_MARKERS, Banner, Notice, outcome_notice
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.editing.tools import TOOLS
from mazegui.gui.running.controller import Controller
from mazegui.gui.watching.guess_bar import GuessBar
from mazegui.gui.watching.program_maze import ProgramMaze
from mazegui.i18n import Message
from mazegui.programs.bots import Bot

_HINT = Notice("hint", Message("Press Play to watch the robot. Click or drag on the grid to draw walls."))


class Guidance(QObject):
    def __init__(
        self,
        banner: Banner,
        document: MazeDocument,
        controller: Controller,
        canvas: MazeCanvas,
        program_maze: ProgramMaze,
        bar: GuessBar,
    ) -> None:
        super().__init__(banner)
        self._banner, self._controller, self._canvas = banner, controller, canvas
        self._program_maze, self._bar = program_maze, bar
        controller.refused.connect(lambda reason: banner.announce(Notice("warn", reason)))
        controller.moved.connect(self._end_announcement)
        document.route_searched.connect(self.refresh)
        controller.program_changed.connect(self.refresh)
        canvas.selected.connect(self.refresh)
        self.refresh()

    def _end_announcement(self) -> None:
        self._banner.announcement = None
        self.refresh()

    def refresh(self) -> None:
        self._banner.show_notice(self._notice())

    def _notice(self) -> Notice:
        controller, run = self._controller, self._controller.run
        if run is None:
            tool, maze = self._canvas.tool, self._canvas.scene.maze
            if isinstance(controller.program, BringsMaze):
                return Notice("hint", self._program_maze.hint)
            if tool is TOOLS["start"] and maze.start and not maze.goals:
                return Notice("hint", Message("Now place the goal with its tool, then press Play."))
            if self._canvas.holds_terrain:
                return Notice("hint", TOOLS["terrain"].tip)
            if tool is not TOOLS["wall"]:
                return Notice("hint", tool.tip)
            return _HINT if maze.has_markers else NO_MARKERS
        if controller.at_end:
            notice = outcome_notice(run)
            notice = notice._replace(text=controller.numbering.message(notice.text))
            if isinstance(run.program, Bot) and run.ending and run.ending.waits_for_reset:
                once = partial(controller.go_on_with, run.program.with_reset(run.steps))
                always = Message("Every time"), partial(controller.go_on_with, run.program.with_every_reset())
                return notice._replace(offer=Message("Press reset"), accept=once, second_offer=always)
            if isinstance(run.program, Bot) and run.ending and run.ending.by_repetition:
                run_on = partial(controller.go_on_with, run.program.running_on())
                return notice._replace(offer=Message("Let it run on"), accept=run_on)
            if offer := self._bar.missing_input(run):
                return notice._replace(offer=offer, accept=self._bar.ask_for_input)
            return notice._replace(offer=GO_ON, accept=controller.go_on) if controller.can_go_on else notice
        author = run.author_of(controller.step + 1)
        about = Message("{navigator} — {promise}", navigator=author.title, promise=author.description)
        line, _failed = controller.marked_line
        if line in controller.breakpoints and not controller.playing:
            about = Message("Paused at the breakpoint on line {line}.", line=line)
        elif controller.moment:
            about = Message("Line {line} is about to run.", line=line)
        if controller.recording:
            return Notice("hint", about, Message("Stop"), controller.stop)
        return Notice("hint", about)
