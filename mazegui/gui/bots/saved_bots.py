"""The user's bots, and the options that hold for all of them, as the settings keep them."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import TypedDict

from mazegui.core.errors import MazeError
from mazegui.core.program import Program
from mazegui.gui.common.settings import Settings
from mazegui.i18n import _
from mazegui.navigators import NAVIGATORS
from mazegui.programs.bots import Bot, example_bot
from mazegui.programs.bots.bot import PATIENCE_SECONDS, RESET_WHEN_IDLE
from mazegui.programs.bots.names import name_apart

MOST_RUNS = 9999  # This only keeps the box for the number short.
MOST_SECONDS = 86_400  # A day's patience is as good as no limit.
ListKey = tuple[bool, str]


class SharedBotOptions(TypedDict):
    """The keyword arguments of `Bot` that hold for every bot."""

    runs: int | None
    run_on: bool
    reset_when_idle: str
    patience: int


def saved_options(settings: Settings) -> SharedBotOptions:
    """The settings can be edited by hand, so a value that is out of range is brought within it."""
    runs = min(max(settings.get("bot_runs", 1), 1), MOST_RUNS)
    when_idle = settings.get("bot_reset_when_idle", "")
    patience = settings.get("bot_patience", round(PATIENCE_SECONDS))
    return SharedBotOptions(
        runs=runs if settings.get("stop_at_goal", False) else None,
        run_on=settings.get("bot_run_on", False),
        reset_when_idle=when_idle if when_idle in RESET_WHEN_IDLE else "never",
        patience=min(max(patience, 1), MOST_SECONDS),
    )


@dataclass
class SavedBot:
    name: str = ""
    command: str = ""
    folder: str = ""
    build: str = ""

    @property
    def title(self) -> str:
        return self.name or self.command

    def bot(self, settings: Settings) -> Bot:
        return Bot(**asdict(self), **saved_options(settings))


def known_bots(settings: Settings) -> list[SavedBot]:
    """The example bot, followed by the user's own bots."""
    example = example_bot()
    bots = [SavedBot(_("Example bot"), example.command, example.folder)]
    saved: list[object] = settings.get("bots", [])
    for entry in saved:
        if isinstance(entry, dict):
            values = {field.name: str(entry.get(field.name, "")) for field in fields(SavedBot)}
            bots.append(SavedBot(**values))
    return bots


def save_bots(settings: Settings, own: list[SavedBot], before: list[SavedBot]) -> None:
    """Put `own` in place of `before`, and keep any bot that another window has saved meanwhile."""
    on_disk = known_bots(Settings())[1:]
    added_elsewhere = [entry for entry in on_disk if entry not in before and entry not in own]
    settings.set(bots=[asdict(entry) for entry in own + added_elsewhere])


def usable_bots(settings: Settings) -> dict[int, Bot]:
    """Those that are set up properly, by their places in the list. No two have the same name."""
    bots = {}
    for number, entry in enumerate(known_bots(settings)):
        with suppress(MazeError):
            bots[number] = entry.bot(settings)
    name_apart([*bots.values()])
    return bots


def available_programs(settings: Settings) -> list[Program]:
    return [*NAVIGATORS.values(), *usable_bots(settings).values()]


def list_key(program: Program) -> ListKey:
    """What finds a program among those available. A bot may have the name of a built-in."""
    return isinstance(program, Bot), program.name
