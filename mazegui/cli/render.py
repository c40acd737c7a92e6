"""`mazegui render`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazegui.cli import options, program_options
from mazegui.i18n import Message, _
from mazegui.process import preflight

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
    parser.add_argument(
        "--size",
        choices=("small", "medium", "large", "fit"),
        help=_(
            "of a picture; by default, medium. "
            "In a worksheet: two columns, half a page, a page for each maze, or as many as fit"
        ),
    )
    parser.add_argument("--speed", choices=("slow", "normal", "fast"), help=_("of a GIF; by default, normal"))
    parser.epilog = _("Two to four of --navigator, --script and --bot are drawn side by side.")
    program_options.add_arguments(parser)
    options.add_markers(parser)
    options.add_max_steps(parser)
    options.add_reading(parser)
    add = parser.add_argument_group(_("for a worksheet (.pdf)")).add_argument
    add("--grid", action="store_true", help=_("draw grid lines"))
    add("--coordinates", action="store_true", help=_("number the rows and columns"))
    add("--name-line", action="store_true", help=_("add a line for the pupil's class, number and name"))
    add("--program-room", action="store_true", help=_("rule lines to write a program on"))
    add("--light-ink", action="store_true", help=_("draw the walls in grey"))
    add("--answers", action="store_true", help=_("add pages with the answer key"))


def execute(args: Namespace) -> int:
    preflight.check(display=False)
    # Importing Qt aborts if a library is missing, so the check above must come first.
    from mazegui.cli import drawing

    drawing.draw_files(args)
    return 0
