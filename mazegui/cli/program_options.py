"""The arguments that choose a navigator, a script or a bot."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from pathlib import Path

from mazegui import navigators
from mazegui.cli import bot_options, options, wildcards
from mazegui.core.errors import MazeError
from mazegui.core.program import Program
from mazegui.i18n import Message, _
from mazegui.lab.inputs import script_files
from mazegui.programs.bots.names import name_apart
from mazegui.programs.ordinary import for_our_mazes
from mazegui.programs.scripts import Script


def _with_kind(kind: str, text: str) -> tuple[str, str]:
    return kind, text


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(_("who drives the robot")).add_argument
    for kind, value, description in (
        ("navigator", "NAME", _("one of: {names}", names=", ".join(navigators.NAVIGATORS))),
        ("script", "FILE", _("your own Python script")),
        ("bot", "COMMAND", _("a micromouse bot that speaks the mms protocol")),
    ):
        # One list keeps the order in which they were given.
        tagged = partial(_with_kind, kind)
        add(f"--{kind}", dest="programs", action="append", type=tagged, metavar=value, help=description)
    bot_options.add_arguments(parser)


def _program(args: Namespace, number: int) -> Program:
    kind, text = args.programs[number]
    if kind == "navigator":
        return navigators.find(text)
    if kind == "bot":
        return bot_options.bot(args, number)
    return _script(text)


def _script(name: str) -> Program:
    with options.naming_file(name):
        return for_our_mazes(Script.from_file(name))


def one(args: Namespace) -> Program:
    bot_options.check_there_is_a_bot(args)
    if len(args.programs or ()) > 1:
        raise MazeError(Message("Give only one of --navigator, --script and --bot."))
    return _program(args, 0) if args.programs else navigators.DEFAULT


def many(args: Namespace) -> list[Program]:
    bot_options.check_there_is_a_bot(args)
    if not args.programs:
        raise MazeError(Message("Give at least one of --navigator, --script and --bot."))
    programs: list[Program] = []
    for number, (kind, text) in enumerate(args.programs):
        if kind != "script":
            programs.append(_program(args, number))
            continue
        for name in wildcards.expand([text]):
            # Among many scripts, one that cannot be read is a failed run and not an error.
            is_one_of_many = Path(name).is_dir() or name != text
            programs += script_files(name) if is_one_of_many else [_script(name)]
    # Two scripts of one name are told apart by their paths.
    names = Counter(program.name for program in programs)
    for program in programs:
        if names[program.name] > 1 and program.path:
            program.name = program.path
    name_apart(programs)
    return programs
