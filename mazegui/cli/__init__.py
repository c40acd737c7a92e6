"""The command line. Each subcommand is a module with `SUMMARY`, `add_arguments` and `execute`."""

import argparse
import atexit
import errno
import gc
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import mazegui
from mazegui import i18n
from mazegui.cli.errors import BAD_INPUT, complain
from mazegui.core.errors import MazeError
from mazegui.i18n import Message, _, verbatim
from mazegui.process import preflight

COMMANDS = ("run", "watch", "info", "convert", "generate", "render", "compare", "counterexample", "mark")
_INTERRUPTED = 130
_ARGPARSE_WORDS = (
    Message("usage: "),
    Message("options"),
    Message("positional arguments"),
    Message("show this help message and exit"),
    Message("the following arguments are required: %s"),
    Message("unrecognized arguments: %s"),
    Message("argument %(argument_name)s: %(message)s"),
    Message("expected one argument"),
    Message("invalid %(type)s value: %(value)r"),
    Message("invalid choice: %(value)r (choose from %(choices)s)"),
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MazeError(verbatim(message))


def _parser(names: Sequence[str] = COMMANDS) -> Parser:
    """A parser for these subcommands. Only their modules are imported."""
    words = {message.template: str(message) for message in _ARGPARSE_WORDS}
    vars(argparse)["_"] = lambda text: words.get(text, text)  # argparse has no other way to be translated
    parser = Parser(
        prog="mazegui",
        usage=_("mazegui [FILE]\n       mazegui COMMAND ..."),
        description=_("Draw mazes and watch a robot solve them. With no command, the window opens."),
    )
    parser.add_argument(
        "--version",
        action="version",
        help=_("show the version and exit"),
        version=f"mazegui {mazegui.__version__}",
    )
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", prog="mazegui", required=True)
    for name in names:
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(name, help=str(module.SUMMARY), description=str(module.SUMMARY))
        module.add_arguments(command)
        command.set_defaults(execute=module.execute)
    return parser


def _open_window(path: str | None) -> int:
    gc.disable()  # The start makes many objects and no garbage. `launch` turns collection on again.
    preflight.check(display=True)
    # Importing Qt aborts if a library is missing, so the check above must come first.
    from mazegui.gui.app import launch

    return launch(path)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _dispatch(argv: Sequence[str]) -> int:
    if not argv:
        return _open_window(None)
    is_file = argv[0] not in COMMANDS and not argv[0].startswith("-")
    if is_file and len(argv) == 1:
        return _open_window(argv[0])
    # Python's search for garbage as it exits would take a fifth of a short command's time.
    atexit.register(gc.freeze)
    # Python's versions differ in how argparse treats what follows "--".
    ours = argv.index("--") if argv[0] == "watch" and "--" in argv else len(argv)
    parser = _parser([argv[0]] if argv[0] in COMMANDS else COMMANDS)
    args = parser.parse_args(argv[:ours], argparse.Namespace(passed_on=argv[ours + 1 :]))
    try:
        status: int = args.execute(args)
        sys.stdout.flush()
    except OSError as error:
        # Python would try the unwritten output again on exit, and complain.
        with suppress(OSError):
            sys.stdout.close()
        if _is_closed_pipe(error):
            return 1  # the reader has had enough, as `head` does
        # Importing the formats loads numpy, which `mazegui --version` can do without.
        from mazegui.formats.disk import cause_of

        raise MazeError(Message("The command cannot finish: {cause}.", cause=cause_of(error))) from None
    return status


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    i18n.set_language(i18n.best_of(i18n.asked_for() or i18n.of_the_system()))
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except MazeError as error:
        complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
