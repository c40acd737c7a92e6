"""Files in several parts, of which one is the maze: tables in a text, sheets, or a notebook's cells."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mazegui.core.errors import MazeError
from mazegui.formats.base import Ambiguous, Choices, Loaded, PossibleAnswer, Reading, Survey, ask
from mazegui.formats.source import Line, Source, T
from mazegui.i18n import Message, sentences

_MOST_ANSWERS = 9  # A question lists no more parts. The others can still be chosen by number.


def choose_part(
    labels: list[Message], question: Message, source: Source, likeliest: int | None = None
) -> int:
    """Its place among the labels, from 0. `likeliest` counts from 1, and is offered first."""
    if len(labels) == 1:
        return 0
    source.survey.tables = labels
    place = source.choices.table
    if place and 1 <= place <= len(labels):
        source.survey.table = place
        return place - 1
    places = sorted(range(1, len(labels) + 1), key=lambda place: place != likeliest)
    raise ask(
        question, source.choices, "table", {place: labels[place - 1] for place in places[:_MOST_ANSWERS]}
    )


def choose_table(tables: Sequence[tuple[int, T]], source: Source, likeliest: int | None = None) -> T:
    """One of several tables, each given with its first line."""
    labels = [
        Message("Table {place}, at line {line}", place=place, line=line)
        for place, (line, _) in enumerate(tables, 1)
    ]
    question = Message("The file holds {count} tables. Which is the maze?", count=len(tables))
    return tables[choose_part(labels, question, source, likeliest)][1]


def as_data(text: str) -> bytes:
    """With a byte-order mark, so that its encoding need not be guessed."""
    return text.encode("utf-8-sig", "replace")


def load_text(text: str, source: Source, choices: Choices, survey: Survey) -> Loaded:
    """Read text that lies inside a file. The survey goes on naming the format of that file."""
    assert source.read_part is not None
    outer = survey.format
    try:
        return source.read_part(Source(as_data(text), choices, survey=survey))
    finally:
        survey.format = outer


def read_part(text: str, source: Source, table: int | None = None) -> Reading:
    """Read the chosen part. Where `--table` chose it, `table` chooses among the tables in it."""
    survey = source.survey
    labels = survey.tables
    place = survey.table
    if not labels:
        loaded = load_text(text, source, source.choices, survey)
        return loaded.maze, list(loaded.warnings)
    try:
        loaded = load_text(text, source, replace(source.choices, table=table), survey)
    except Ambiguous as error:
        if any(answer.choices.table != table for answer in error.answers):
            raise MazeError(sentences(error.question, Message("Choose with --lines."))) from None
        answers = tuple(
            PossibleAnswer(each.label, replace(each.choices, table=place)) for each in error.answers
        )
        raise Ambiguous(error.question, answers, error.options) from None
    finally:
        survey.tables = labels
        survey.table = place
    return loaded.maze, list(loaded.warnings)


def _on_their_lines(rows: list[Line]) -> str:
    """The rows as a text, with empty lines that keep each at its number. No two share a line."""
    pieces = ("\n" * max(1, line - above) + row for (above, _), (line, row) in pairwise([(0, ""), *rows]))
    return "".join(pieces)[1:]


def read_rows(source: Source, rows: list[Line], around: str) -> Reading:
    """Read some lines of a text as if they were all of it. `around` is the rest, which may hold hints."""
    outer = source.choices
    # If `--table` did not choose these rows, it may choose among several tables in them.
    table_is_spent = bool(source.survey.tables)
    inner = replace(outer, lines=None, table=None if table_is_spent else outer.table)
    part = Source(as_data(_on_their_lines(rows)), inner, around=around)

    def for_whole_text(answer: PossibleAnswer) -> PossibleAnswer:
        table = outer.table if table_is_spent else answer.choices.table
        return replace(answer, choices=replace(answer.choices, lines=outer.lines, table=table))

    assert source.read_part is not None
    try:
        loaded = source.read_part(part)
    except Ambiguous as doubt:
        raise Ambiguous(doubt.question, tuple(map(for_whole_text, doubt.answers)), doubt.options) from None
    finally:
        first, last = part.survey.lines or (rows[0][0], rows[-1][0])
        source.found_at([row for row in rows if first <= row[0] <= last], part.survey.split)
        source.survey.symbols = part.survey.symbols
        if not table_is_spent:
            source.survey.tables = part.survey.tables
            source.survey.table = part.survey.table
    return loaded.maze, list(loaded.warnings)
