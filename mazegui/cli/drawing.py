"""Draws for the commands. Importing this loads Qt, so check with `preflight` first."""

from argparse import Namespace
from pathlib import Path

from mazegui.cli import options, program_options, wildcards
from mazegui.cli.outputs import check_picture
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.program import Program
from mazegui.core.run import Run
from mazegui.formats.disk import write_bytes
from mazegui.gui.common.theme import DARK, LIGHT
from mazegui.gui.exporting.render import Subject, check_suffix, render
from mazegui.gui.worksheets import printing
from mazegui.gui.worksheets.sheet import PageStyle, of_parts
from mazegui.i18n import Message
from mazegui.lessons import course
from mazegui.lessons.lesson import Lesson
from mazegui.process.child import finish
from mazegui.programs.runner import record


def check_place(path: Path, inputs: list[str], program: Program) -> None:
    check_suffix(path)
    check_picture(path, inputs, [program])


def draw_run(run: Run, path: Path) -> None:
    finish(render(Subject(run.maze, run), path))


def draw_files(args: Namespace) -> None:
    """Make the picture or the worksheet that `mazegui render` was asked for."""
    program = program_options.one(args)
    names = wildcards.expand([args.file, *args.more])
    check_place(args.output, names, program)
    is_worksheet = len(names) > 1 or _is_lesson(names[0])
    has_page_choices = any(getattr(args, field) for field in PageStyle._fields)
    if (is_worksheet or has_page_choices) and args.output.suffix.lower() != ".pdf":
        raise MazeError(Message("Lessons, several mazes and the choices of a worksheet need a .pdf file."))
    if is_worksheet:
        _draw_worksheet(args, names)
    else:
        _draw_maze(_for_file(args, names[0]), program)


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


def _draw_worksheet(args: Namespace, names: list[str]) -> None:
    if args.programs or args.start or args.goal or args.heading is not None:
        raise MazeError(Message("A program, a start or a goal can be given only with one maze."))
    sheet = of_parts(_read_part(args, name) for name in names)
    sheet = sheet._replace(style=_with_page_choices(sheet.style, args))
    write_bytes(args.output, finish(printing.pdf(sheet)))


def _draw_maze(args: Namespace, program: Program) -> None:
    if args.programs or args.output.suffix.lower() == ".gif":
        maze = options.runnable_maze(args)
        run = record(maze, program, args.max_steps)
    else:
        maze = options.load(args).maze
        run = None
    theme = DARK if args.dark else LIGHT
    subject = Subject(maze, run, theme=theme, style=_with_page_choices(PageStyle(), args))
    finish(render(subject, args.output))
