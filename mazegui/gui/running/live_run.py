"""One run as the window holds it, while it is recorded and afterwards."""

from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending
from mazegui.core.program import Program
from mazegui.core.run import Run
from mazegui.core.trace.playback import Playback
from mazegui.gui.running.speeds import POLL_SECONDS
from mazegui.i18n import Message
from mazegui.programs.debugging.debugger import IN_FULL, Debugger
from mazegui.programs.runner import Recording
from mazegui.programs.scripts import Script


class LiveRun(Recording):
    def __init__(
        self, maze: Maze, program: Program, alone: bool, repeats: Run | None, guarded: bool, attended: bool
    ) -> None:
        """Runs that go side by side are not debugged. They ask nothing, nor do those that are guarded."""
        super().__init__(
            maze,
            program,
            inspection=IN_FULL if alone else None,
            repeats=repeats,
            guarded=guarded,
            attended=attended and alone and not guarded and repeats is None,
        )
        self.playback = Playback(self.run)
        self.debugger = Debugger(self.run, Script)

    def stop(self, ending: Ending) -> None:
        self.debugger.close()
        super().stop(ending)

    def drop(self, ending: Ending) -> None:
        self.debugger.close()
        super().drop(ending)

    @property
    def recording(self) -> bool:
        return self.run.ending is None

    @property
    def awaited(self) -> Message | None:
        """What the program waits for, if it waits for the person."""
        if self.prompt is not None:
            return Message("The program waits for your answer, in the line below.")
        if self.awaits_person and self.run.findings:
            return Message("The program goes on in its own window. Close that window to have it judged.")
        return None

    @property
    def question(self) -> object:
        """This stays equal for as long as the program waits at the same point."""
        return self.playback, self.prompt, self.awaits_person, self.run.stretch.waiting_moment

    @property
    def progress(self) -> object:
        """This stays equal for as long as the program has no news."""
        return self.run.batches, self.recording, self.building, self.question

    def advance(self) -> bool:
        """Take in what has been recorded, and say whether a watched program's findings came with it."""
        before = self.run.findings
        self.poll(POLL_SECONDS)
        found = self.run.findings is not before
        if found:
            self.playback = Playback(self.run)  # The run may now have another maze.
        if found and before:
            self.debugger.forget()
        self.playback.catch_up()
        return found
