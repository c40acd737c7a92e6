"""`mazegui render`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazegui.cli import options, program_options, wildcards
from mazegui.cli.outputs import check_picture
from mazegui.core.errors import MazeError
from mazegui.formats.disk import write_bytes
from mazegui.i18n import Message, _

SUMMARY = Message("draw a maze, or a run, as PNG, SVG, GIF or PDF")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "more", nargs="*", metavar="FILE", help=_("a worksheet takes several mazes or lessons")
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="PICTURE", help=_("its suffix says what to make")
    )
    parser.add_argument("--dark", action="store_true", help=_("use the dark theme"))
    program_options.add_arguments(parser)
    options.add_markers(parser)
    options.add_max_steps(parser)
    options.add_reading(parser)
    add = parser.add_argument_group(_("for a worksheet (.pdf)")).add_argument
    add(
        "--size",
        choices=("large", "medium", "small"),
        help=_("a page for each maze, half a page, or two columns"),
    )
    add("--grid", action="store_true", help=_("draw grid lines"))
    add("--coordinates", action="store_true", help=_("number the rows and columns"))
    add("--name-line", action="store_true", help=_("add a line for the pupil's name"))
    add("--light-ink", action="store_true", help=_("draw the walls in grey"))
    add("--answers", action="store_true", help=_("add pages with the answer key"))


def _is_lesson(name: str) -> bool:
    return name.lower().endswith(".lesson")


def execute(args: Namespace) -> int:
    from mazegui.process import preflight
    from mazegui.process.child import finish
    from mazegui.programs.runner import record

    preflight.check(display=False)
    from mazegui.gui.common.theme import DARK, LIGHT
    from mazegui.gui.exporting.render import Subject, check_suffix, render
    from mazegui.gui.worksheets import printing
    from mazegui.gui.worksheets.sheet import PageStyle, of_parts
    from mazegui.lessons import course

    program, names = program_options.one(args), wildcards.expand([args.file, *args.more])
    args.file = names[0]
    check_suffix(args.output)
    check_picture(args.output, names, [program])
    chosen = {name: value for name in PageStyle._fields if (value := getattr(args, name))}
    several = len(names) > 1 or _is_lesson(args.file)
    if (chosen or several) and args.output.suffix.lower() != ".pdf":
        raise MazeError(Message("Lessons, several mazes and the choices of a worksheet need a .pdf file."))
    if several:
        if args.programs or args.start or args.goal or args.heading is not None:
            raise MazeError(Message("A program, a start or a goal can be given only with one maze."))
        sheet = of_parts(
            course.read_lesson(name)
            if _is_lesson(name)
            else options.load(Namespace(**vars(args) | {"file": name})).maze
            for name in names
        )
        write_bytes(args.output, finish(printing.pdf(sheet._replace(style=sheet.style._replace(**chosen)))))
        return 0
    with_run = bool(args.programs) or args.output.suffix.lower() == ".gif"
    maze = options.runnable_maze(args) if with_run else options.load(args).maze
    run = record(maze, program, args.max_steps) if with_run else None
    finish(
        render(Subject(maze, run, theme=DARK if args.dark else LIGHT, style=PageStyle(**chosen)), args.output)
    )
    return 0
