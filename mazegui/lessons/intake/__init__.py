"""Reads a class's work as it arrives: whose each file is, and what became of it."""

from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.formats.disk import StrPath, about_file
from mazegui.i18n import Message, sentences
from mazegui.lab.inputs import natural_order
from mazegui.lessons.intake import rows
from mazegui.lessons.intake.names import Names
from mazegui.lessons.intake.submissions import Submission, SubmissionReader
from mazegui.lessons.intake.tree import Folder, Lister
from mazegui.lessons.lesson import Lesson
from mazegui.lessons.pupils import ClassWork, FoundFile
from mazegui.lessons.roster import Entry

_MOST_REPORTED = 5  # files in the message about a folder with no work


def read_class(
    folder: StrPath, lesson: Lesson, roster: Sequence[Entry] = (), assigned: Mapping[str, str] | None = None
) -> ClassWork:
    """The pupils, in the roster's order or else by name. A zip or one hand-in will do for the folder."""
    lister = Lister()
    try:
        top = lister.top(Path(folder))
    except MazeError as error:
        raise MazeError(about_file(folder, error.message)) from None
    if top.problem:
        raise MazeError(about_file(folder, top.problem))
    names = Names(roster)
    reader = SubmissionReader(lesson, names.has)
    submissions = list(reader.read(top))
    if top.path.suffix.lower() == ".zip":
        _forget_wrapper(top, submissions)
    submissions = rows.joined(submissions)
    if roster:
        matched, unmatched, by_hand = rows.with_roster(submissions, roster, names, assigned or {})
    else:
        matched = rows.without_roster(submissions, reader.passed_over)
        unmatched = []
        by_hand = []
    files = _found_files(top.path, lister.left_out | reader.passed_over, matched, unmatched)
    if not submissions:
        problem = Message("It holds no hand-in files, and no pupils' folders.")
        reports = [each.report for each in files[:_MOST_REPORTED]]
        raise MazeError(about_file(folder, reduce(sentences, reports, problem)))
    return ClassWork([row.pupil for row in matched], files, [row.pupil for row in unmatched], by_hand)


def _forget_wrapper(top: Folder, submissions: list[Submission]) -> None:
    """Zipping a class's folder puts everything under its name, which is no part of any pupil's."""
    if len(top.folders) != 1 or top.files or len(submissions) < 2:
        return
    for each in submissions:
        if each.place:
            each.name = each.name.removeprefix(each.folders[0] + "/")
            each.folders = each.folders[1:]


def _found_files(
    top: Path, passed_over: Mapping[Path, Message], matched: list[rows.Row], unmatched: list[rows.Row]
) -> list[FoundFile]:
    fates = {path: (False, reason) for path, reason in passed_over.items()}
    for pupil, work in matched:
        fates |= {path: (True, fate(pupil.name)) for path, fate in work.fates.items()}
    for _pupil, work in unmatched:
        fates |= dict.fromkeys(work.fates, (False, work.problems[0]))
    files = [FoundFile(path.relative_to(top).as_posix(), *fate) for path, fate in fates.items()]
    return sorted(files, key=lambda each: natural_order(each.name))
