"""One run of a bot: build it, start it, and say how it ended."""

import math
from contextlib import closing
from typing import NamedTuple

from mazegui.core.geometry import Heading
from mazegui.core.outcome import Ending, Halt, Outcome
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message, sentences
from mazegui.process.pipes import start
from mazegui.process.watchdog import Deadline
from mazegui.programs.bots.command import Command, LogStream
from mazegui.programs.bots.conversation import Conversation
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.trial import Trial
from mazegui.programs.host import HostRecorder, Status

_BUILD_PATIENCE = 30  # A build has so many times the bot's patience, since a first one may take minutes.


class BotSettings(NamedTuple):
    words: list[str]
    build_words: list[str]
    folder: str
    patience: float


def serve(bot: BotSettings, mouse: Mouse, board: Board, trial: Trial, host: HostRecorder) -> Ending:
    recorder = trial.recorder

    def status(deadlines: dict[str, Deadline]) -> Status:
        # The watchdog ends a run at any of these deadlines, so what is held back is shown well before.
        shortest = min((each.seconds for each in deadlines.values()), default=math.inf)
        trial.tick(longest_pause=shortest / 2)
        stats = mouse.stats
        laps = mouse.laps
        return Status(deadlines, reached=stats.solved, score=stats.score, after_best=laps.after_best)

    _warn_of_assumptions(board, recorder)
    try:
        if bot.build_words:
            seconds = _BUILD_PATIENCE * bot.patience
            late = Message("It had not finished after {seconds:g} seconds.", seconds=seconds)
            deadline = Deadline(seconds, _failed_build(late))
            host.status = lambda: status({"build": deadline})._replace(timed=False)
            _build(bot, recorder)
        trial.start_clock()
        pipes = start(bot.words, bot.folder, guarded=host.files.guarded)
        with closing(Command(pipes, recorder)) as command:
            conversation = Conversation(board, recorder, mouse, command, bot.patience)
            host.status = lambda: status(conversation.deadlines())
            conversation.hold()
        ending = _ending_on_exit(command, mouse)
        if ending.outcome is Outcome.ERROR and not conversation.began:  # `python absent.py` ends so.
            ending = ending._replace(started=False)
    except Halt as halt:
        ending = halt.ending
    ending = trial.settle(ending)
    return status({}).settle(ending)


def _warn_of_assumptions(board: Board, recorder: Recorder) -> None:
    """No request tells a bot where it starts or where the goal is."""
    corner = board.rows - 1, 0
    if (board.start, board.heading) != (corner, Heading.NORTH):
        recorder.remark(
            Message(
                "Bots assume that they start at the bottom left, {corner}, facing north. "
                "This maze starts them otherwise, so a bot that keeps a map will be misled.",
                corner=corner,
            )
        )
    middle_rows = {(board.rows - 1) // 2, board.rows // 2}
    middle_cols = {(board.cols - 1) // 2, board.cols // 2}
    if not any(row in middle_rows and col in middle_cols for row, col in board.goals):
        recorder.remark(Message("Bots assume that the goal is in the middle, but this maze's is elsewhere."))


def _failed_build(reason: Message) -> Ending:
    return Ending(Outcome.ERROR, sentences(Message("The build failed."), reason), started=False)


def _build(bot: BotSettings, recorder: Recorder) -> None:
    try:
        # It works in the real folder, where later runs find what it built.
        pipes = start(bot.build_words, bot.folder, guarded=False)
    except Halt as halt:
        raise Halt(_failed_build(halt.ending.message)) from None
    assert pipes.process.stdin
    pipes.process.stdin.close()  # A build that asks a question must not wait for an answer.
    printed = LogStream(recorder)
    with closing(Command(pipes, recorder)) as process:
        for output in process.output():
            printed.add(output)
    printed.finish_line()
    process.log.last_line = process.log.last_line or printed.last_line
    failure = process.failure()
    if failure:
        raise Halt(_failed_build(failure))


def _ending_on_exit(process: Command, mouse: Mouse) -> Ending:
    failure = process.failure()
    if failure:
        return Ending(Outcome.ERROR, sentences(Message("The bot failed."), failure))
    if mouse.stats.solved:
        return Ending(Outcome.STOPPED, Message("The bot ended at {cell}.", cell=mouse.cell))
    message = Message("The bot ended at {cell}, and never stopped on a goal.", cell=mouse.cell)
    return Ending(Outcome.STOPPED, message)
