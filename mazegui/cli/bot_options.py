"""The arguments that say how to start a bot, and when to end its run."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence

from mazegui.core.errors import MazeError
from mazegui.core.outcome import Ending
from mazegui.i18n import Message, _
from mazegui.programs.bots.bot import PATIENCE_SECONDS, RESET_WHEN_IDLE, Bot

_OPTIONS = (
    "bot-folder", "bot-name", "bot-build", "stop-at-goal", "runs", "run-on",
    "reset-at", "reset-when-idle", "patience",
)  # fmt: skip


class _OfLastBot(Action):
    """Keeps each value with the number of the `--bot` before it, or with None."""

    def __call__(
        self, parser: ArgumentParser, args: Namespace, value: object, flag: str | None = None
    ) -> None:
        last = max(_bot_numbers(args), default=None)
        setattr(args, self.dest, [*getattr(args, self.dest), (last, value)])


def _bot_numbers(args: Namespace) -> list[int]:
    return [number for number, (kind, _text) in enumerate(args.programs or ()) if kind == "bot"]


def add_arguments(parser: ArgumentParser) -> None:
    rule = _("The first three belong to the --bot before them. One that is given only once serves all.")
    add = parser.add_argument_group(_("bots"), rule).add_argument
    for option, value, description in (
        ("folder", "DIR", _("start the bot in this folder")),
        ("name", "NAME", _("call the bot this in the results")),
        ("build", "COMMAND", _("run this in the bot's folder first")),
    ):
        add(f"--bot-{option}", action=_OfLastBot, default=(), metavar=value, help=description)
    add("--stop-at-goal", action="store_true", help=_("end a bot's run when it first stops on a goal"))
    add("--runs", type=int, metavar="N", help=_("end it when it has gone from the start to a goal N times"))
    add("--run-on", action="store_true", help=_("do not end it for repeating itself or waiting for a reset"))
    description = _("press the bot's reset button at this step; may be repeated")
    add("--reset-at", type=int, action="append", metavar="STEP", help=description)
    description = _("press it when the bot waits for it")
    add("--reset-when-idle", choices=RESET_WHEN_IDLE, help=description)
    description = _("how long a bot may think; by default, {seconds:g}", seconds=PATIENCE_SECONDS)
    add("--patience", type=float, metavar="SECONDS", help=description)


def check_there_is_a_bot(args: Namespace) -> None:
    """Refuse a bot's option if no bot would heed it."""
    if _bot_numbers(args):
        return
    for name in _OPTIONS:
        value = getattr(args, name.replace("-", "_"))
        if value is not False and value not in (None, ()):
            raise MazeError(Message("--{option} needs --bot.", option=name))


def _own(args: Namespace, option: str, number: int) -> str:
    given: Sequence[tuple[int | None, str]] = getattr(args, f"bot_{option}")
    if len(given) == 1 or (given and len(_bot_numbers(args)) == 1):
        return given[-1][1]
    values = dict(given)
    if None in values or len(values) < len(given):
        raise MazeError(Message("Give each --bot-{option} after its own --bot.", option=option))
    return values.get(number, "")


def bot(args: Namespace, number: int) -> Bot:
    """The bot that stands at this place among the programs."""
    if args.stop_at_goal and args.runs not in (None, 1):
        raise MazeError(Message("Give only one of --stop-at-goal and --runs."))
    return Bot(
        args.programs[number][1],
        _own(args, "folder", number),
        name=_own(args, "name", number),
        build=_own(args, "build", number),
        stop_at_goal=args.stop_at_goal,
        runs=args.runs,
        run_on=args.run_on,
        reset_at=args.reset_at,
        reset_when_idle=args.reset_when_idle or "never",
        patience=PATIENCE_SECONDS if args.patience is None else args.patience,
    )


def advice(ending: Ending | None) -> Message | None:
    """The option that would have let a bot go on."""
    if ending and ending.waits_for_reset:
        return Message(
            "To press the bot's reset button, add --reset-when-idle once or --reset-when-idle always."
        )
    if ending and ending.out_of_time:
        return Message("To give the bot longer, raise --patience.")
    if ending and ending.by_repetition:
        return Message("To let the bot go on, add --run-on.")
    return None
