"""What a watched program seems to have needed, when its run came to nothing."""

import re
from enum import Enum, auto

from mazegui.core.findings import Rightness
from mazegui.core.outcome import Outcome
from mazegui.core.run import Run
from mazegui.programs.watching.compiled.sources import reads_arguments, reads_input
from mazegui.programs.watching.libraries import missing_module
from mazegui.programs.watching.program import WatchedProgram

_READS_INPUT = re.compile(r"\binput\b|\bstdin\b|\bopen\(0\b")
_READS_ARGUMENTS = re.compile(r"\bargv\b|\bargparse\b")
_READS_KEYS = re.compile(r"\bgetw?che?\b")


def may_ask(program: WatchedProgram) -> bool:
    """Whether the text of its main file has a way to ask a person for input."""
    if program.language:
        return reads_input(program.source)
    return bool(_READS_INPUT.search(program.source) or _READS_KEYS.search(program.source))


class Lack(Enum):
    ARGUMENTS = auto()
    INPUT = auto()


def lacking(run: Run) -> Lack | None:
    program = run.program
    failed = run.outcome is Outcome.ERROR or not run.has_own_maze
    if not (failed and isinstance(program, WatchedProgram) and run.ending and run.ending.started):
        return None
    went_wrong_in_its_maze = run.has_own_maze and run.findings and run.findings.verdict is Rightness.WRONG
    if missing_module(run) or (program.stdin and went_wrong_in_its_maze):
        return None
    source = "\n".join([program.source, *run.modules.values()])
    if program.language:
        return _lacked_by_compiled(source, program)
    if _READS_ARGUMENTS.search(source) and not program.arguments:
        return Lack.ARGUMENTS
    return Lack.INPUT if _READS_INPUT.search(source) else None


def _lacked_by_compiled(source: str, program: WatchedProgram) -> Lack | None:
    if reads_arguments(source) and not program.arguments:
        return Lack.ARGUMENTS
    return Lack.INPUT if reads_input(source) else None
