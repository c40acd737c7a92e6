"""The line under the log in which a watched program's `input()` asks."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from mazegui.core.program import BringsMaze
from mazegui.formats.decoding import with_lf
from mazegui.gui.common.texts import named, shortened, translated
from mazegui.gui.common.widgets import OwnKeys, button, by_keyboard, column, holder, label, row
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.gui.watching.typing_ahead import TypingAhead
from mazegui.i18n import Message, Plural, _

# The line stays for this long after a question, so that keys which are typed ahead do not work the window.
_LINGER_MS = 1500
_LONGEST_PROMPT = 200  # characters
_NO_LIMIT = 2**31 - 1  # Qt would cut a pasted maze short at 32,767 characters.


def _readable(prompt: str) -> str:
    """A prompt without its colours."""
    from mazegui.programs.watching.verdict.printed import TERMINAL_CODE  # It would slow the window's start.

    return shortened(TERMINAL_CODE.sub("", prompt).strip(), _LONGEST_PROMPT)


class InputLine(QWidget):
    """Each answer is added to the program's standard input, so the next run repeats it.

    Between questions, this only says that there are such answers, and offers to start afresh.
    """

    needed = Signal()  # The program asks, so whatever holds this line must be on show.

    def __init__(self, script: ScriptDocument, controller: Controller) -> None:
        super().__init__()
        self._script = script
        self._controller = controller
        self._prompt: str | None = None  # The line is open while there is one.
        self._had_its_turn = False  # The cursor was at the question when it last moved.
        self._is_early = False  # The line was opened by typing, and the program has yet to ask.
        self._held = ""  # These lines were entered early. They are sent when it asks, if it ever does.
        self._may_ask = False  # This run's program seems to read its input.
        self._shown: object = None
        self._question = named(label(wrap=True), "input_prompt")
        self._answer = named(QLineEdit(maxLength=_NO_LIMIT), "input_line", Message("Your answer"))
        translated(self._answer, placeholderText=Message("Type here, and press Enter"))
        self._end = named(button(Message("End the input"), self._end_input), "end_input")
        translated(self._end, toolTip=Message("Tell the program that there is nothing more to read"))
        self._count = named(label(wrap=True, quiet=True), "kept_answers")
        afresh = named(button(Message("Start afresh"), self._start_afresh), "start_afresh")
        translated(afresh, toolTip=Message("Forget these answers, and run the program again"))
        for text in (self._question, self._count):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for each in (self._end, afresh):
            by_keyboard(each)
        self._asking = holder(column(self._question, row(self._answer, self._end), spacing=4))
        self._kept = holder(row(self._count, afresh, grow=self._count))
        self.setLayout(column(self._asking, self._kept, margin=6, spacing=4))
        self._lingering = QTimer(self, interval=_LINGER_MS, singleShot=True)
        self._lingering.timeout.connect(self._stop_lingering)
        self._typing_ahead = TypingAhead(self)
        self._typing_ahead.begun.connect(self._begin_answer)
        self._answer.returnPressed.connect(self._send_line)
        self._answer.textEdited.connect(self._send_pasted_lines)
        OwnKeys(self._answer, {"Ctrl+D": self._end_input})
        controller.run_changed.connect(self._look_at_program)
        controller.moved.connect(self._follow)
        controller.program_changed.connect(self.refresh)
        self.refresh()

    @property
    def _given(self) -> str:
        program = self._controller.program
        if not isinstance(program, BringsMaze):  # This spares the first screen the import below.
            return ""
        from mazegui.programs.watching import WatchedProgram

        return program.stdin if isinstance(program, WatchedProgram) else ""

    def _look_at_program(self) -> None:
        run = self._controller.run
        self._may_ask = False
        if run and isinstance(run.program, BringsMaze):
            from mazegui.programs.watching import WatchedProgram
            from mazegui.programs.watching.lacking import may_ask

            self._may_ask = isinstance(run.program, WatchedProgram) and may_ask(run.program)

    @property
    def _has_ended_input(self) -> bool:
        from mazegui.programs.host import END_OF_INPUT

        return self._given.endswith(END_OF_INPUT)

    def _follow(self) -> None:
        controller = self._controller
        live_run = controller.live_run
        if not (live_run and live_run.recording) or self._has_ended_input:
            self._typing_ahead.listen(False)
            self._close_line()
            return
        prompt = live_run.prompt
        self._typing_ahead.listen(self._may_ask or prompt is not None)
        if prompt is not None:
            self._open_line(prompt)
        elif self._prompt is not None and not (self._is_early or self._lingering.isActive()):
            self._lingering.start()
        # While earlier steps are being played, the keys still work the playback.
        # The last step of a program that waits only marks the place that it has got to.
        has_caught_up = controller.steps > 0 and controller.step >= controller.steps - 1
        has_its_turn = prompt is not None and has_caught_up
        if has_its_turn and not self._had_its_turn:
            self.needed.emit()
            self._answer.setFocus()
        self._had_its_turn = has_its_turn
        if prompt is not None and self._held:
            self._give_held_lines()

    def _begin_answer(self) -> None:
        if self._prompt is None:
            self._is_early = True
            self._prompt = ""
            self._show()
        self.needed.emit()
        self._answer.setFocus()

    def _open_line(self, prompt: str) -> None:
        self._lingering.stop()
        self._is_early = False
        self._prompt = prompt
        self._show()

    def _stop_lingering(self) -> None:
        """An answer that has been begun waits for the next question."""
        if self._answer.text():
            self._is_early = True
            self._show()
        else:
            self._close_line()

    def _close_line(self) -> None:
        self._lingering.stop()
        self._had_its_turn = False
        self._is_early = False
        self._held = ""
        if self._prompt is None:
            return
        if self._answer.hasFocus():
            self.window().setFocus()  # On the maze or in the code, one more Enter would edit the program.
        self._prompt = None
        self._answer.clear()
        self._show()

    def refresh(self) -> None:
        self._shown = None
        self._show()

    def _show(self) -> None:
        given = self._given
        prompt = self._prompt
        state = prompt, given, self._is_early
        if state == self._shown:  # This runs at every step, and they seldom change.
            return
        self._shown = state
        if prompt is not None:
            self._question.setText(self._question_in_words(prompt))
            self._answer.setAccessibleDescription(self._question.text())
        lines = given.count("\n")
        kept = Plural("Each run repeats your {n:,} answer.", "Each run repeats your {n:,} answers.", lines)
        self._count.setText(str(kept) if lines else _("Each run is given no input."))
        self._asking.setVisible(prompt is not None)
        self._kept.setVisible(bool(given))
        self.setHidden(prompt is None and not given)

    def _question_in_words(self, prompt: str) -> str:
        if self._is_early:
            return _("The program will get this when it asks.")
        return _readable(prompt) or _("The program waits for input.")

    def _send_line(self) -> None:
        self._send(self._answer.text() + "\n")

    def _send_pasted_lines(self, text: str) -> None:
        """As in a terminal, a last line that has no end waits for Enter."""
        lines, line_end, rest = with_lf(text).rpartition("\n")
        if line_end:
            self._send(lines + line_end)
            self._answer.setText(rest)

    def _end_input(self) -> None:
        from mazegui.programs.host import END_OF_INPUT

        text = self._answer.text()
        self._send(f"{text}\n{END_OF_INPUT}" if text else END_OF_INPUT)

    def _send(self, text: str) -> None:
        if self._prompt is None:
            return
        self._answer.clear()
        self._held += text
        if not self._is_early:
            self._give_held_lines()

    def _give_held_lines(self) -> None:
        from mazegui.programs.watching import WatchedProgram

        program = self._controller.program
        if not isinstance(program, WatchedProgram):
            return
        text = self._held
        self._held = ""
        # It stays the same program, so that it keeps its run.
        program.stdin += text
        if program is self._script.program:
            self._script.setup = self._script.setup._replace(stdin=program.stdin)
        self._controller.give_input(text)
        self._show()

    def _start_afresh(self) -> None:
        self._script.set_up(self._script.setup._replace(stdin=""))
        self._controller.play()
