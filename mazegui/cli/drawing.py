"""Draws for the commands. Importing this loads Qt, so check with `preflight` first."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from mazegui.cli import options, program_options, wildcards
from mazegui.cli.outputs import check_picture
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.program import Program
from mazegui.core.run import Run
from mazegui.formats.disk import write_bytes
from mazegui.gui.common.theme import DARK, LIGHT
from mazegui.gui.exporting.options import USUAL, Options, Size, Speed
from mazegui.gui.exporting.render import Subject, check_size, check_suffix, render
from mazegui.gui.exporting.slide import MOST_PANES
from mazegui.gui.worksheets import printing
from mazegui.gui.worksheets.sheet import PageStyle, check_solutions, of_parts
from mazegui.i18n import Message
from mazegui.lessons import course
from mazegui.lessons.lesson import Lesson
from mazegui.process import chinese_font
from mazegui.process.child import finish
from mazegui.programs.runner import record


def check_place(path: Path, inputs: list[str], program: Program) -> None:
    check_suffix(path)
    check_picture(path, inputs, [program])


def say_if_boxes(*texts: str) -> None:
    """These are the user's own words in what was drawn."""
    if chinese_font.spoils(*texts):
        print(chinese_font.advice(), file=sys.stderr)


def draw_run(run: Run, path: Path) -> None:
    finish(render(Subject(run.maze, run), path))
    say_if_boxes(run.program.name)


def draw_files(args: Namespace) -> None:
    """Make the picture or the worksheet that `mazegui render` was asked for."""
    names = wildcards.expand([args.file, *args.more])
    suffix = args.output.suffix.lower()
    check_suffix(args.output)
    programs = _programs(args, suffix)
    check_picture(args.output, names, programs)
    is_collection = len(names) > 1 or _is_lesson(names[0])
    _check_options(args, suffix, is_collection, has_run=bool(programs))
    if is_collection:
        _draw_collection(args, names)
    else:
        _draw_maze(_for_file(args, names[0]), suffix, programs)


def _programs(args: Namespace, suffix: str) -> list[Program]:
    """An animation needs a run, so it has the default navigator if none is named."""
    if not args.programs:
        default = program_options.one(args)
        return [default] if suffix == ".gif" else []
    programs = program_options.many(args) if len(args.programs) > 1 else [program_options.one(args)]
    if len(programs) > MOST_PANES:
        raise MazeError(Message("At most {most} programs can be drawn side by side.", most=MOST_PANES))
    return programs


def _check_options(args: Namespace, suffix: str, is_collection: bool, *, has_run: bool) -> None:
    """An option that this output has no use for is refused, so that none is passed over in silence."""
    page_choices = [field for field in PageStyle._fields if field != "size" and getattr(args, field)]
    if (is_collection or page_choices or args.size == "fit") and suffix != ".pdf":
        raise MazeError(Message("Lessons, several mazes and the choices of a worksheet need a .pdf file."))
    if args.dark and suffix == ".pdf":
        raise MazeError(Message("A PDF is drawn for white paper, so --dark needs a .png, .svg or .gif file."))
    if args.speed and suffix != ".gif":
        raise MazeError(Message("--speed needs a .gif file."))
    if args.max_steps is not None and not has_run:
        raise MazeError(Message("--max-steps needs a run. Give --navigator, --script or --bot."))


def _is_lesson(name: str) -> bool:
    return name.lower().endswith(".lesson")


def _for_file(args: Namespace, name: str) -> Namespace:
    return Namespace(**vars(args) | {"file": name})


def _with_page_choices(style: PageStyle, args: Namespace) -> PageStyle:
    chosen = {field: getattr(args, field) for field in PageStyle._fields if getattr(args, field)}
    return style._replace(**chosen)


def _read_part(args: Namespace, name: str) -> Lesson | Maze:
    if _is_lesson(name):
        return course.read_lesson(name)
    return options.load(_for_file(args, name)).maze


def _write_worksheet(args: Namespace, parts: Iterable[Maze | Run | Lesson]) -> None:
    sheet = of_parts(parts)
    sheet = sheet._replace(style=_with_page_choices(sheet.style, args))
    if sheet.needs_solutions:
        sheet = sheet.with_solutions(finish(check_solutions(sheet)))
    write_bytes(args.output, finish(printing.pdf(sheet)))
    say_if_boxes(*sheet.texts)


def _draw_collection(args: Namespace, names: list[str]) -> None:
    if args.programs or args.start or args.goal or args.heading is not None:
        raise MazeError(Message("A program, a start or a goal can be given only with one maze."))
    if all(map(_is_lesson, names)):
        options.refuse_reading(args, ("start",))
    _write_worksheet(args, (_read_part(args, name) for name in names))


def _draw_maze(args: Namespace, suffix: str, programs: list[Program]) -> None:
    if programs:
        maze = options.runnable_maze(args, any(program.needs_goal for program in programs))
    else:
        maze = options.load(args).maze
    runs = (record(maze, program, args.max_steps) for program in programs)
    if suffix == ".pdf":
        _write_worksheet(args, runs if programs else [maze])
        return
    chosen = Options(Size(args.size or USUAL.size), Speed(args.speed or USUAL.speed))
    check_size(maze, max(len(programs), 1), suffix, chosen)
    bare = Subject(maze, theme=DARK if args.dark else LIGHT)
    first, *beside = [bare._replace(run=run) for run in runs] or [bare]
    finish(render(first, args.output, chosen, beside))
    if programs:
        say_if_boxes(*(program.name for program in programs))
