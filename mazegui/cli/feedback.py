"""The reasons and the pages of feedback that `mazegui mark` can write."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.i18n import Message, _
from mazegui.lessons.feedback import pages_of
from mazegui.lessons.marking import Marking
from mazegui.process import preflight
from mazegui.process.child import finish


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--reasons", action="store_true", help=_("add the reasons and comments to the CSV"))
    parser.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help=_("write a page for each pupil, as PDF")
    )


def check(args: Namespace) -> None:
    """Refuse before the class is marked."""
    if args.reasons and args.csv is None:
        raise MazeError(Message("--reasons needs --csv."))
    if args.feedback is not None:
        preflight.check(display=False)
        # Importing Qt aborts if a library is missing, so the check above must come first.
        from mazegui.gui.worksheets import feedback

        feedback.make_folder(args.feedback)


def write(args: Namespace, marking: Marking) -> None:
    if args.feedback is not None:
        from mazegui.cli.drawing import say_if_boxes
        from mazegui.gui.worksheets import feedback

        pages = pages_of(marking)
        finish(feedback.write(pages, args.feedback))
        say_if_boxes(*(text for page in pages for text in page.texts))
