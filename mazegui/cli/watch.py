"""`mazegui watch`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazegui import examples
from mazegui.cli import options, watch_guesses, watch_pythons
from mazegui.cli.errors import complain
from mazegui.core.causes import Cause
from mazegui.core.code_lines import CodeLine
from mazegui.core.errors import MazeError
from mazegui.core.findings import Findings, Rightness
from mazegui.core.outcome import Outcome
from mazegui.core.run import Run
from mazegui.formats import decoding, disk
from mazegui.i18n import Message, _, sentences
from mazegui.process import preflight
from mazegui.programs.python.notebooks.text import place_in_notebook
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.source import is_prose, read_source
from mazegui.programs.runner import record
from mazegui.programs.scripts.recognising import copied_code
from mazegui.programs.watching import WatchedProgram, why
from mazegui.programs.watching.lacking import Lack, lacking
from mazegui.programs.watching.libraries import has_unusable_python, missing_module

SUMMARY = Message("run an ordinary maze program, and judge its search")
_VERDICTS = {
    Rightness.RIGHT: Message("Verdict: right."),
    Rightness.WRONG: Message("Verdict: wrong."),
    Rightness.UNJUDGED: Message("Verdict: not judged."),
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="PROGRAM", help=_("a program in Python, C, C++ or Java that has a maze of its own"))
    add("--stdin", metavar="FILE", help=_("give this file to the program as its input"))
    add("--python", metavar="PATH", help=_("run it in this Python, which has the libraries that it needs"))
    add("--compiler", metavar="PATH", help=_("build a program in C, C++ or Java with this compiler"))
    add("-o", "--output", type=Path, metavar="PICTURE", help=_("its suffix says what to make"))
    options.add_json(parser)
    watch_guesses.add_arguments(parser)
    parser.epilog = _("Anything after -- is given to the program as its arguments.")


def _read_text(path: str) -> str:
    text, _encoding = decoding.decode(disk.read_bytes(path), Message("The file is not text."))
    return text


def _program(args: Namespace) -> WatchedProgram:
    with options.naming_file(args.file):
        source, _encoding = read_source(args.file)
    code = copied_code(source) if is_prose(args.file) else None
    if code:
        source = code
        complain(
            Message(
                "Only the code in {name} was run. Line numbers count the lines of that code.", name=args.file
            )
        )
    typed = ""
    if args.stdin is not None:
        with options.naming_file(args.stdin):
            typed = _read_text(args.stdin)
    return WatchedProgram(
        source,
        Path(args.file).name,
        str(Path(args.file).absolute()),
        arguments=args.passed_on,
        stdin=decoding.with_lf(typed),
        shares_input=args.stdin is None and sys.stdin is not None and not sys.stdin.isatty(),
        folder=str(Path.cwd()),
        guesses=watch_guesses.from_arguments(args),
        python=args.python,
        compiler=args.compiler,
    )


def _wants_our_maze(source: str) -> bool:
    try:
        return Outline(source).wants_our_maze
    except UNREADABLE:  # It ran in a newer Python than ours.
        return False


def _check_it_has_a_maze(run: Run, args: Namespace) -> None:
    """This is asked only after the run, so that no program with a maze is refused for the names it uses."""
    if run.ending and run.ending.started and not run.has_own_maze and _wants_our_maze(run.program.source):
        raise MazeError(
            Message(
                "{name} has no maze of its own. Give it one with: mazegui run MAZE --script {name}",
                name=args.file,
            )
        )


def _advice(run: Run, args: Namespace) -> Message | None:
    ending = run.ending
    assert ending
    if ending.needs_newer_python:
        return Message("To run it in another Python, use --python PATH.")
    lack = lacking(run)
    if lack is Lack.ARGUMENTS:
        return Message("To give it arguments, use -- ARGUMENTS.")
    if lack is Lack.INPUT and args.stdin is None:
        return Message("To give it input, use --stdin FILE.")
    if run.findings and run.findings.question:
        return watch_guesses.advice(run.findings.question)
    if ending.line and not ending.file:
        return place_in_notebook(run.program.source, ending.line)
    return None


def _verdict_in_words(run: Run) -> Message:
    if run.rightness is Rightness.UNJUDGED and run.findings and run.findings.reason:
        return run.verdict  # The reason says that it was not judged.
    return sentences(_VERDICTS[run.rightness], run.verdict)


def _path_of(line: CodeLine | None, program: str) -> str | None:
    """A module is named by way of the program's path, as that was given."""
    if line is None:
        return None
    return str(Path(program).parent / line.file) if line.file else program


def _line_to_blame(run: Run) -> CodeLine | None:
    """An error or a loop has its own line. A right program has none, even if its route is a longer one."""
    assert run.ending
    if run.ending.code_line or run.rightness is Rightness.RIGHT or run.cause is None:
        return run.ending.code_line
    return run.cause.line


def _cause_in_words(cause: Cause) -> Message:
    return Message("Why: {cause}", cause=cause.line.heading(cause.sentence) if cause.line else cause.sentence)


def _cause_summary(cause: Cause, program: str) -> dict[str, object]:
    return {
        "symptom": cause.symptom.value,
        "message": cause.sentence.english,
        "file": _path_of(cause.line, program),
        "line": cause.line.line if cause.line else None,
        "step": cause.step,
        "cell": cause.cell,
    }


def _summary(run: Run, file: str) -> dict[str, object]:
    found = run.findings or Findings()
    blamed = _line_to_blame(run)
    return {
        "outcome": run.outcome.value,
        "verdict": run.rightness.value,
        "message": run.message,
        "file": _path_of(blamed, file),
        "line": blamed.line if blamed else None,
        "why": _cause_summary(run.cause, file) if run.cause else None,
        "steps": run.steps,
        "output": run.output,
        "warnings": [mistake.text.english for mistake in run.mistakes],
        "grid": found.grid if run.has_own_maze and found.walls_are_known else None,
        "walls": ("thin" if run.maze.thin else "block") if run.has_own_maze else None,
        "directions": found.directions,
        "start": found.start,
        "goals": found.goals,
        "route": found.route,
        "route_fault": found.route_fault and found.route_fault.english,
        "shortest_moves": run.shortest_moves,
    }


def _check_tools(program: WatchedProgram, args: Namespace) -> None:
    if args.python and program.language:
        raise MazeError(
            Message("--python is for a program in Python, and {name} is not one.", name=args.file)
        )
    if args.compiler and not program.language:
        raise MazeError(
            Message("--compiler is for a program in C, C++ or Java, and {name} is not one.", name=args.file)
        )


def execute(args: Namespace) -> int:
    program = _program(args)
    _check_tools(program, args)
    if args.output:
        preflight.check(display=False)
        # Qt is imported only when a picture is wanted, and only once it is known to load.
        from mazegui.cli import drawing

        inputs = [args.stdin] if args.stdin else []
        drawing.check_place(args.output, [*inputs, *args.passed_on], program)
    run = record(examples.first_example(), program)  # The program ignores this maze, and brings its own.
    if run.ending and (has_unusable_python(run) or run.ending.needs_compiler):
        raise MazeError(run.ending.message)
    _check_it_has_a_maze(run, args)
    # A program that failed before it made a table is better told about that failure.
    if run.findings and (run.has_own_maze or run.outcome is Outcome.FINISHED):
        watch_guesses.check(program.guesses, run.findings)
    # In an inquiry's thread, a fault of ours cannot cost the user the output and the verdict.
    cause = why.Inquiry(run).wait() if why.may_have_a_cause(run) else None
    sys.stdout.write(json.dumps(_summary(run, args.file)) + "\n" if args.json else run.output)
    sys.stdout.flush()
    sys.stderr.write(run.error_output)
    if not args.json:
        verdict = str(run.verdict)
        for note in run.notes:
            if not note.printed and str(note.text) not in verdict:
                complain(note.text)
        complain(_verdict_in_words(run))
        if cause:
            complain(_cause_in_words(cause))
        advice = _advice(run, args)
        if advice:
            complain(advice)
    module = missing_module(run)
    if module:
        for line in watch_pythons.advice(module, program):
            complain(line)
    if args.output:
        drawing.draw_run(run, args.output)
    return 0 if run.outcome is Outcome.FINISHED else 1
