"""Files in several parts, of which one is the maze: tables in a text, sheets, or a notebook's cells."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from mazegui.core.errors import MazeError
from mazegui.formats.base import Ambiguous, Choices, Loaded, PossibleAnswer, Reading, Survey, ask
from mazegui.formats.source import Line, Source, T
from mazegui.i18n import Message, sentences

_MOST_ANSWERS = 9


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
    assert source.read_part is not None
    outer = survey.format
    try:
        return source.read_part(Source(as_data(text), choices, survey=survey))
    finally:
        survey.format = outer


def read_part(text: str, source: Source, table: int | None = None) -> Reading:
    """Read the chosen part. Where `--table` chose it, `table` chooses among the tables in it."""
    survey = source.survey
    labels, place = survey.tables, survey.table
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
        survey.tables, survey.table = labels, place
    return loaded.maze, list(loaded.warnings)


def read_rows(source: Source, rows: list[Line], around: str) -> Reading:
    """Read some lines of a text as if they were all of it. `around` is the rest, which may hold hints."""
    pieces = ("\n" * max(1, line - above) + row for (above, _), (line, row) in pairwise([(0, ""), *rows]))
    text = "".join(pieces)[1:]
    kept: dict[str, Any] = {"lines": source.choices.lines}
    if source.survey.tables:  # Otherwise the part may hold several, and the choice is among those.
        kept["table"] = source.choices.table
    table = None if "table" in kept else source.choices.table
    part = Source(as_data(text), replace(source.choices, lines=None, table=table), around=around)
    assert source.read_part is not None
    try:
        loaded = source.read_part(part)
    except Ambiguous as doubt:
        answers = tuple(replace(each, choices=replace(each.choices, **kept)) for each in doubt.answers)
        raise Ambiguous(doubt.question, answers, doubt.options) from None
    finally:
        first, last = part.survey.lines or (rows[0][0], rows[-1][0])
        source.found_at([row for row in rows if first <= row[0] <= last], part.survey.split)
        source.survey.symbols = part.survey.symbols
        if not source.survey.tables:
            source.survey.tables, source.survey.table = part.survey.tables, part.survey.table
    return loaded.maze, list(loaded.warnings)
