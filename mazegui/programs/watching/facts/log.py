"""Reads a log of facts into columns, so that questions about millions of them are quick."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.programs.watching.facts import format as fact

Times = NDArray[np.intp]
Numbers = NDArray[np.int32]
Ints = NDArray[np.integer]
NO_TIMES: Times = np.zeros(0, np.intp)
_HEADER = 4  # The kind, the site, the subject and the shape come before a fact's numbers.
_KINDS = 32  # There are fewer kinds than this.


class CodeSite(NamedTuple):
    """A place in the program's text."""

    file: str = ""
    line: int = 0
    name: str = ""  # The code there calls the subject this.
    literal: bool = False  # An index there is a constant.
    sweeps: bool = False  # Both indexes there are the counters of loops.
    unchecked: bool = False  # The language lets an index past the edge go by there, with no error.
    indexes: Sequence[str] = ()  # These are the names in the two indexes there, if each has just one.
    form: str = ""  # This is FLAT or MEMBERSHIP where a table is not read by two indexes.
    part_of: int = 0  # It uses one part of the cells of a table. All parts of that table have this number.
    discards: bool = False  # The result of the call there is not used.
    words: Sequence[str] = ()  # These names in the text say what a result is.


class Field(NamedTuple):
    path: str  # In `(cost, (row, col))`, the path of `row` is "1.0". An attribute is known by its name.
    type: str


class Printed(NamedTuple):
    """One line of output."""

    time: int
    text: str
    stream: int


class FactLog:
    step = 1  # The program's positions are this far apart.

    def __init__(self, data: bytes | bytearray) -> None:
        """Only a log that is read from a bytearray can be changed."""
        whole_records = len(data) // fact.RECORD.size
        records = np.frombuffer(data, "<i4", whole_records * 8).reshape(-1, 8)
        unwritten = np.flatnonzero(records[:, 0] == fact.END)
        self._records: Numbers = records[: unwritten[0]] if len(unwritten) else records
        self.length = len(self._records)
        self.kinds: Numbers = self._records[:, 0]
        self.site_ids: Numbers = self._records[:, 1]
        self.subject_ids: Numbers = self._records[:, 2]
        self.shape_ids: Numbers = self._records[:, 3]
        self._times = self._group_by_subject_and_kind()
        self.sites: dict[int, CodeSite] = defaultdict(CodeSite)
        self.names: dict[int, str] = {}
        self.shapes: dict[int, tuple[Field, ...]] = {0: ()}
        self.texts: dict[int, str] = {}
        self._read_definitions()

    def _group_by_subject_and_kind(self) -> dict[tuple[int, int], Times]:
        times = np.flatnonzero(self.kinds >= fact.ROWS)
        keys = self.subject_ids[times] * _KINDS + self.kinds[times]
        # numpy sorts 16-bit keys in linear time, and few programs have more subjects than those can number.
        order = np.argsort(keys.astype(np.min_scalar_type(keys.max(initial=0))), kind="stable")
        groups = np.split(times[order], np.flatnonzero(np.diff(keys[order])) + 1)
        return {
            (int(self.subject_ids[group[0]]), int(self.kinds[group[0]])): group
            for group in groups
            if len(group)
        }

    def _read_definitions(self) -> None:
        is_definition = (self.kinds >= fact.SITE) & (self.kinds <= fact.TEXT)
        for time in np.flatnonzero(is_definition).tolist():
            kind, site, subject, shape = self._records[time, :_HEADER].tolist()
            defined = json.loads(self.bytes_at(time))
            if kind == fact.SITE:
                self.sites[site] = self.sites[defined.pop("like", 0)]._replace(**defined)
            elif kind == fact.SUBJECT:
                self.names[subject] = defined
            elif kind == fact.SHAPE:
                self.shapes[shape] = tuple(Field(*each) for each in defined)
            else:
                self.texts[subject] = defined

    def times(self, subject: int, *kinds: int) -> Times:
        """When there is a fact of any of these kinds about the subject, in order."""
        groups = [self._times[subject, kind] for kind in kinds if (subject, kind) in self._times]
        if len(groups) > 1:
            return np.sort(np.concatenate(groups), kind="stable")
        return groups[0] if groups else NO_TIMES

    def subjects_with(self, *kinds: int) -> list[int]:
        return sorted({subject for subject, kind in self._times if kind in kinds})

    def all_times(self, kind: int) -> list[int]:
        return sorted(
            time for subject in self.subjects_with(kind) for time in self.times(subject, kind).tolist()
        )

    def site_at(self, time: int) -> CodeSite:
        return self.sites[int(self.site_ids[time])]

    def numbers(self, times: Times, position: int) -> Numbers:
        """For each of these facts, its number at that position."""
        records, column = _where(times, position)
        return self._records[:, column][records]

    def set_numbers(self, times: Times, position: int, numbers: NDArray[np.int64]) -> None:
        self._records[_where(times, position)] = numbers

    def leave_out(self, times: Times) -> None:
        """The other facts keep their times."""
        self.kinds[times] = fact.MORE
        self._times = self._group_by_subject_and_kind()

    def to_bytes(self) -> bytes:
        return self._records.tobytes()

    @property
    def as_written(self) -> "FactLog":
        """The facts with the program's own numbers. They differ if its positions were mapped to cells."""
        return self

    def own_numbers(self, subject: int, firsts: Ints, seconds: Ints) -> tuple[Ints, Ints]:
        """The program's numbers for some of that subject's cells, whose halves are in its own order."""
        return firsts, seconds

    def number_at(self, time: int, position: int) -> int:
        return int(self.numbers(np.array([time]), position)[0])

    def bytes_at(self, time: int) -> bytes:
        length = int(self._records[time, _HEADER])
        records = -(-length // fact.BYTES_IN_MORE)
        return self._records[time + 1 : time + 1 + records, 1:].tobytes()[:length]

    def json_at(self, time: int) -> object:
        return json.loads(self.bytes_at(time))

    def fields_of(self, times: Times) -> list[Field]:
        """Every field that the value of any of these facts has, in the order in which they are first met."""
        _shapes, firsts = np.unique(self.shape_ids[times], return_index=True)
        shapes = self.shape_ids[times[np.sort(firsts)]].tolist()
        return list(dict.fromkeys(field for shape in shapes for field in self.shapes[shape]))

    def column(self, times: Times, path: str, skipped: int = 0) -> NDArray[np.float64]:
        """The number at that path in each fact's value, or NaN. `skipped` numbers come before the value."""
        found = np.full(len(times), np.nan)
        shape_ids = self.shape_ids[times]
        for shape in np.bincount(shape_ids).nonzero()[0].tolist():
            for position, field in enumerate(self.shapes[shape], skipped):
                if field.path == path and field.type in (fact.INT, fact.FLOAT):
                    has_shape = shape_ids == shape
                    numbers = self.numbers(times[has_shape], position)
                    found[has_shape] = numbers if field.type == fact.INT else numbers.view(np.float32)
        return found

    def symbol(self, field: Field, number: int) -> str:
        """The text of a field's value, as `str` would give it."""
        if field.type == fact.INT:
            return str(number)
        if field.type == fact.FLOAT:
            return f"{np.int32(number).view(np.float32):g}"
        return "…" if field.type == fact.OTHER else self.texts[number]

    def symbols_at(self, times: Times, skipped: int = 0) -> list[str]:
        """The text of each fact's value, or "…" where that is more than a number or a text."""
        values = list(zip(self.shape_ids[times].tolist(), self.numbers(times, skipped).tolist(), strict=True))
        texts = {
            (shape, number): self.symbol(self.shapes[shape][0], number)
            if len(self.shapes[shape]) == 1
            else "…"
            for shape, number in set(values)
        }
        return [texts[value] for value in values]

    @property
    def is_full(self) -> bool:
        return bool(self.subjects_with(fact.FULL))

    @property
    def failure(self) -> str | None:
        """The name of the error that ended the program, if one did."""
        times = self.all_times(fact.FAILURE)
        return str(self.json_at(times[-1])) if times else None

    def written_to(self, stream: int) -> str:
        """Exactly what the program wrote."""
        pieces = map(self.bytes_at, self.times(stream, fact.OUTPUT).tolist())
        return b"".join(pieces).decode(errors="replace")

    def printed_lines(self) -> list[Printed]:
        """The lines of both streams. Each has the time at which it was finished."""
        lines = []
        for stream in (fact.STDOUT, fact.STDERR):
            unfinished = b""
            time = 0
            for time in self.times(stream, fact.OUTPUT).tolist():
                *finished, unfinished = (unfinished + self.bytes_at(time)).split(b"\n")
                lines += [Printed(time, _as_line(each), stream) for each in finished]
            if unfinished:
                lines.append(Printed(time, _as_line(unfinished), stream))
        return sorted(lines, key=lambda line: line.time)


def _where(times: Times, position: int) -> tuple[Times, int]:
    """The records and the column in which these facts have their number at that position."""
    if position < fact.NUMBERS_IN_FIRST:
        return times, _HEADER + position
    records_before, column = divmod(position - fact.NUMBERS_IN_FIRST, fact.NUMBERS_IN_MORE)
    return times + 1 + records_before, 1 + column


def _as_line(data: bytes) -> str:
    return data.decode(errors="replace").removesuffix("\r")


def within(times: Times, span: range) -> Times:
    """Those of the sorted times that lie in the span."""
    first, end = times.searchsorted([span.start, span.stop])
    return times[first:end]
