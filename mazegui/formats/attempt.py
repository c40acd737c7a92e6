"""One try at reading a file, for the import screen. Each open question gets its likeliest answer."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.formats import picture, reading
from mazegui.formats.base import Ambiguous, Changes, Choices, Survey
from mazegui.formats.disk import read_bytes
from mazegui.formats.native import NATIVE
from mazegui.i18n import Message

_MOST_QUESTIONS = 16  # more than there are kinds of question
_MOST_LINES = 200_000  # several times what a reader accepts
_PICTURE_SIDE = 1600  # pixels; the screen has no room for more
_ABOUT_SYMBOLS = {"wall", "two", "others", "symbol"}
_ALREADY_SPLIT = ("xlsx", "karel")
_BEYOND_CHOICES = (NATIVE, "scenario", "unsupported")  # The screen cannot help these.


def _is_small_file(path: Path, most_bytes: int) -> bool:
    return path.stat().st_size <= most_bytes and path.is_file() and path.suffix != ".scen"


class Content(NamedTuple):
    """A file, or else what was pasted or dropped."""

    path: Path | None = None
    data: bytes = b""
    stamp: str | None = None  # tells the state of the file before it was read

    def read(self) -> bytes:
        return read_bytes(self.path) if self.path else self.data

    def is_quick(self, most_bytes: int) -> bool:
        """Whether it is plain text of at most this size, which can be read without a child process.

        A small picture, drawing or archive may hold a large maze, a scenario names another file, of any size,
        and a pipe may never answer.
        """
        with suppress(OSError, ValueError, MazeError):
            if self.path and not self.path.is_dir() and not _is_small_file(self.path, most_bytes):
                return False
            data = self.read()
            is_packed = picture.is_picture(data) or data.startswith(b"PK") or b"<svg" in data
            return len(data) <= most_bytes and not is_packed
        return True


class Question(NamedTuple):
    text: Message
    answers: list[tuple[Message, Changes]]  # the likeliest first


class Pixels(NamedTuple):
    width: int
    height: int
    rgb: bytes


@dataclass
class TrialReading:
    """What came of reading a file with some choices, and all that the import screen shows of it."""

    survey: Survey
    choices: Choices  # the user's, and the likeliest answer to whatever they leave open
    doubts: list[Message] = field(default_factory=list)  # the questions about tables and symbols
    unsettled: set[str] = field(default_factory=set)  # the symbols that those leave open
    questions: list[Question] = field(default_factory=list)  # every other question
    lines: list[str] = field(default_factory=list)
    pixels: Pixels | None = None

    @property
    def adjustable(self) -> bool:
        """Whether the import screen would have anything to offer."""
        survey = self.survey
        shown = survey.text is not None or survey.picture_size or survey.symbols or survey.tables
        return bool(shown or self.questions) and survey.format not in _BEYOND_CHOICES

    @property
    def grid_box(self) -> tuple[int, int, int, int]:
        """Where the grid was found, or else the part of the picture that was searched."""
        width, height = self.survey.picture_size or (0, 0)
        return self.survey.crop or self.choices.crop or (0, 0, width, height)

    @property
    def crop(self) -> tuple[int, int, int, int]:
        return self.choices.crop or self.grid_box

    @property
    def splittable(self) -> bool:
        return bool(self.lines) and self.survey.format not in _ALREADY_SPLIT

    @property
    def settled(self) -> bool:
        in_doubt = self.doubts or self.questions or self.survey.changed_by_program
        return self.survey.loaded is not None and not in_doubt


def _as_question(doubt: Ambiguous, choices: Choices) -> Question:
    """Each answer is cut down to the fields that the question is about."""
    values = [asdict(answer.choices) for answer in doubt.answers]
    names = [name for name, now in asdict(choices).items() if any(each[name] != now for each in values)]
    answers = []
    for answer, fields in zip(doubt.answers, values, strict=True):
        answers.append((answer.label, {name: fields[name] for name in names}))
    return Question(doubt.question, answers)


def _first_with_a_maze(data: bytes, doubt: Ambiguous, folder: Path | None) -> tuple[Survey, Choices]:
    """A workbook may well begin with a sheet of notes. If no table has a maze, it is the first."""
    refused = []
    for answer in doubt.answers:
        survey = reading.survey(data, answer.choices, folder)
        if survey.loaded or isinstance(survey.problem, Ambiguous):
            return survey, answer.choices
        refused.append((survey, answer.choices))
    return refused[0]


def _try(data: bytes, choices: Choices, folder: Path | None) -> TrialReading:
    """Read, and read again with the likeliest answer for as long as the reader has a question."""
    found = TrialReading(reading.survey(data, choices, folder), choices)
    for _round in range(_MOST_QUESTIONS):
        doubt = found.survey.problem
        if not isinstance(doubt, Ambiguous):
            break
        question = _as_question(doubt, found.choices)
        likeliest = question.answers[0][1]
        unsettled = {use.symbol for use in found.survey.symbols if use.role is None}
        answered = replace(found.choices, **likeliest)
        if answered == found.choices:
            break
        if unsettled and likeliest.keys() <= _ABOUT_SYMBOLS:
            found.unsettled |= unsettled
            found.doubts.append(question.text)
        elif found.survey.tables and likeliest.keys() == {"table"}:
            found.doubts.append(question.text)
            found.survey, found.choices = _first_with_a_maze(data, doubt, folder)
            continue
        else:
            found.questions.append(question)
        found.survey = reading.survey(data, answered, folder)
        found.choices = answered
    return found


def _pixels(data: bytes, table: int | None) -> Pixels:
    """The second table of an animation is its last frame."""
    from mazegui.formats.picture.pixels import decode  # Pillow is slow to import

    decoded = decode(data)
    if decoded.animated and table == 2:
        with suppress(MazeError):  # The reader has already said why the last frame cannot be read.
            decoded = decode(data, last_frame=True)
    image = decoded.image.convert("RGB")
    image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    return Pixels(*image.size, image.tobytes())


def attempt(content: Content, choices: Choices, for_screen: bool = True) -> TrialReading:
    """Try to read the content. This raises `MazeError` only if the file cannot be opened.

    The pixels or lines for the import screen are added if `for_screen` asks, or if the reading is in doubt.
    """
    data = content.read()
    folder = content.path.parent if content.path else None
    found = _try(data, choices, folder)
    survey = found.survey
    if for_screen or (found.adjustable and not found.settled):
        if survey.picture_size:
            found.pixels = _pixels(data, survey.table)
        elif survey.text:
            found.lines = survey.text.removesuffix("\n").split("\n", _MOST_LINES)[:_MOST_LINES]
    if survey.text and not survey.changed_by_program:
        survey.text = ""  # It may be large, and would cross to the window for nothing.
    return found
