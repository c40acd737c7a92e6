"""Gives each submission to a row of the class list, or to the teacher if it could be more than one's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from mazegui.i18n import Message, sentences
from mazegui.lab.inputs import natural_order
from mazegui.lessons.identity import digest, plain
from mazegui.lessons.intake.names import Match, Name, Names
from mazegui.lessons.intake.submissions import Submission, latest_first
from mazegui.lessons.pupils import Pupil
from mazegui.lessons.roster import Entry, with_number

_MOST_NAMED = 5  # pupils or files in one note
_MAY_BE_UNMATCHED = Message("Work that matches nobody for certain may be this pupil's.")


class Row(NamedTuple):
    pupil: Pupil
    work: Submission


def _merged(submissions: Sequence[Submission]) -> Submission:
    latest = latest_first(submissions)[0]
    whole = Submission(latest.name, latest.path, latest.folders, latest.has_own_folder, latest.sender)
    for each in latest_first(submissions):
        whole.add(each)
    return whole


def _row(entry: Entry, key: str, work: Submission, senders: Sequence[str] = ()) -> Row:
    problem = reduce(sentences, work.problems) if work.problems else None
    pupil = Pupil(entry.name, work.path, work.answers, problem, tuple(work.files), entry.number, key)
    return Row(pupil._replace(senders=tuple(senders)), work)


def _roster_keys(roster: Sequence[Entry]) -> list[str]:
    """A name alone where it is unique, so that a pupil keeps their key when the seats change."""
    uses = Counter(plain(entry.name) for entry in roster)
    keys: dict[str, None] = {}
    for at, entry in enumerate(roster):
        key = plain(entry.name)
        if uses[key] > 1:
            key = "#".join([key, entry.number, *entry.ids])
        keys[f"{key}#{at}" if key in keys else key] = None
    return list(keys)


def _as_it_calls_itself(work: Submission) -> Entry:
    """The platform's name and number come before what the pupil typed."""
    sender = work.sender
    if not sender:
        return Entry(work.name)
    entry = with_number(sender.name)
    name = entry.name
    if sender.platform == "canvas":  # It squeezes "Amy Chen" to "chenamy".
        name = next((each for each in work.typed if Name(each).spellings & Name(name).spellings), name)
    return Entry(name, entry.number or sender.id)


def _is_same_pupil(one: Submission, other: Submission) -> bool:
    """An equal name is not enough, as a class may have two Amys."""
    if one.sender or other.sender:
        return one.sender == other.sender
    if plain(one.name) != plain(other.name):
        return False
    is_in_own_folder = bool(one.folders) and plain(one.folders[-1]) == plain(one.name)
    return bool(one.branches & other.branches) or (is_in_own_folder and one.folders == other.folders)


def joined(submissions: Sequence[Submission]) -> list[Submission]:
    """With those that are certainly from one pupil made into one."""
    by_name: dict[object, list[list[Submission]]] = {}
    for each in submissions:
        groups = by_name.setdefault(each.sender or plain(each.name), [])
        same = [group for group in groups if any(_is_same_pupil(each, other) for other in group)]
        groups[:] = [group for group in groups if group not in same]
        groups.append([*(other for group in same for other in group), each])
    everyone = [group for groups in by_name.values() for group in groups]
    return [group[0] if len(group) == 1 else _merged(group) for group in everyone]


def _note_borrowed_name(work: Submission, own: int, names: Names) -> None:
    """The platform says whose work it is, but a classmate's name inside it is worth a look."""
    matches = [names.match(typed, is_typed=True) for typed in work.typed]
    if any(match.is_sure and own not in match.places for match in matches):
        work.problems.append(Message("The hand-in was saved under a classmate's name."))


def _note_separate_files(whole: Submission, parts: Sequence[Submission]) -> None:
    """Only a name joins these, and a pupil may have typed a classmate's."""
    if len(parts) > 1:
        names = ", ".join(map(_file_of, parts[:_MOST_NAMED]))
        whole.problems.append(
            Message("These were handed in apart, and are marked together: {names}.", names=names)
        )


def _file_of(work: Submission) -> str:
    return "/".join([*work.place, work.path.name])


def _own_keys(submissions: Sequence[Submission]) -> list[str]:
    """A key for each submission that needs no roster, and is the same in the next download."""
    uses = Counter(plain(each.name) for each in submissions if not each.sender)
    return [_own_key(each, is_name_shared=uses[plain(each.name)] > 1) for each in submissions]


def _own_key(work: Submission, is_name_shared: bool) -> str:
    if work.sender:
        return "/".join(work.sender)
    if not (is_name_shared or work.is_nameless):
        return plain(work.name)
    # In the next download, "corridor (1).py" may be someone else's file.
    programs = [answer for each in work.answers.values() for answer in each if isinstance(answer, str)]
    return f"{_file_of(work)}/{digest(ascii(programs).encode())}"


def without_roster(submissions: Sequence[Submission], unmarked: Mapping[Path, Message]) -> list[Row]:
    """A row for each submission, by name. `unmarked` has the reason for each file that is nobody's."""
    entries = list(map(_as_it_calls_itself, submissions))
    names = Names([Entry(entry.name) for entry in entries])
    uses = Counter(plain(entry.name) for entry in entries)
    keys = _own_keys(submissions)
    rows = []
    for at, work in enumerate(submissions):
        if work.is_nameless:
            work = Submission(work.name, work.path, problems=[unmarked[work.path]])
        if work.sender:
            _note_borrowed_name(work, at, names)
        if uses[plain(entries[at].name)] > 1:
            twice = Message("This name occurs more than once. This one is {file}.", file=_file_of(work))
            work.problems.append(twice)
        rows.append(_row(entries[at], keys[at], work, [keys[at]]))
    return sorted(rows, key=lambda row: natural_order(row.pupil.name))


def _match(work: Submission, names: Names) -> Match:
    """A platform's name decides alone. Otherwise every whole name on the work must point to one pupil."""
    typed = [names.match(each, is_typed=True) for each in work.typed]
    if work.sender:
        user_id = work.sender.id if work.sender.platform == "canvas" else ""
        match = names.match(work.sender.name, user_id=user_id)
        return match if match.is_whole else Match(match.places.union(*(each.places for each in typed)))
    # A folder called "3" may be a week or a class, unless it is at the top and holds one pupil's work.
    may_be_seat = work.has_own_folder and len(work.folders) == 1
    folders = [names.match(each) for each in work.folders if may_be_seat or Name(each).words]
    matches = [*folders, *typed, *(names.match(each, is_typed=True) for each in work.file_labels)]
    whole = [each.places for each in matches if each.is_whole]
    if whole:
        return Match(frozenset.intersection(*whole) or frozenset.union(*whole), is_whole=True)
    return Match(frozenset[int]().union(*(each.places for each in matches)))


def _may_be_namesakes(submissions: Sequence[Submission], names: Names) -> bool:
    """Two accounts, or two classes' folders, may be two pupils of whom the roster has only one."""
    senders = {each.sender for each in submissions if each.sender}
    unsent = [each for each in submissions if not each.sender]
    places = {tuple(takewhile(lambda folder: not names.has(folder), each.folders)) for each in unsent}
    return len(senders) > 1 or len(places) > 1


def _why_unmatched(match: Match, roster: Sequence[Entry]) -> Message:
    suggested = [f"{roster[at].number} {roster[at].name}".strip() for at in sorted(match.places)]
    names = ", ".join(suggested[:_MOST_NAMED])
    if match.is_sure:
        return Message("Other work, from another account or folder, also has the name {names}.", names=names)
    if suggested:
        return Message("It is not certain whose work this is. It may be: {names}.", names=names)
    return Message("It matches nobody on the roster.")


def with_roster(
    submissions: Sequence[Submission], roster: Sequence[Entry], names: Names, assigned: Mapping[str, str]
) -> tuple[list[Row], list[Row], list[Pupil]]:
    """A row for each pupil on the roster, the work that is left to assign, and that which was assigned."""
    keys = _roster_keys(roster)
    place_of = {key: at for at, key in enumerate(keys)}
    work_keys = _own_keys(submissions)
    matches = [_match(each, names) for each in submissions]
    chosen = [place_of.get(assigned.get(key, "")) for key in work_keys]

    claims: dict[int, list[Submission]] = {}
    for work, match, choice in zip(submissions, matches, chosen, strict=True):
        if match.is_sure and choice in (None, *match.places):
            claims.setdefault(min(match.places), []).append(work)

    given: dict[int, dict[str, Submission]] = {}
    unmatched = []
    by_hand = []
    for work, key, match, place in zip(submissions, work_keys, matches, chosen, strict=True):
        if place is not None:
            by_hand.append(_row(_as_it_calls_itself(work), key, work, [key]).pupil)
        if place is None and match.is_sure and not _may_be_namesakes(claims[min(match.places)], names):
            place = min(match.places)
        if place is not None:
            given.setdefault(place, {})[key] = work
            continue
        work.problems.insert(0, _why_unmatched(match, roster))
        pupil = _row(_as_it_calls_itself(work), key, work, [key]).pupil
        unmatched.append(Row(pupil._replace(candidates=tuple(keys[at] for at in sorted(match.places))), work))

    awaited = {key for row in unmatched for key in row.pupil.candidates}
    rows = []
    for at, (entry, key) in enumerate(zip(roster, keys, strict=True)):
        if at in given:
            work = _merged(list(given[at].values()))
            _note_borrowed_name(work, at, names)
            _note_separate_files(work, list(given[at].values()))
            if key in awaited:
                work.problems.append(_MAY_BE_UNMATCHED)
            rows.append(_row(entry, key, work, list(given[at])))
        else:
            rows.append(_absent(entry, key, key in awaited))
    unmatched.sort(key=lambda row: natural_order(row.pupil.name))
    by_hand.sort(key=lambda work: natural_order(work.name))
    return rows, unmatched, by_hand


def _absent(entry: Entry, key: str, may_have_work: bool) -> Row:
    problem = _MAY_BE_UNMATCHED if may_have_work else Message("No work was handed in.")
    pupil, work = _row(entry, key, Submission(entry.name, Path(), problems=[problem]))
    return Row(pupil._replace(is_absent=True), work)
