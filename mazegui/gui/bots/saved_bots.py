"""The user's bots, and the options that hold for all of them, as the settings keep them."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import Any

from mazegui.core.errors import MazeError
from mazegui.core.program import Program
from mazegui.gui.common.settings import Settings
from mazegui.i18n import _
from mazegui.navigators import NAVIGATORS
from mazegui.programs.bots import Bot, example_bot
from mazegui.programs.bots.bot import PATIENCE_SECONDS, RESET_WHEN_IDLE
from mazegui.programs.bots.names import name_apart

MOST_RUNS, MOST_SECONDS = 9999, 86_400
ListKey = tuple[bool, str]


def saved_options(settings: Settings) -> dict[str, Any]:
    """The keyword arguments for `Bot`."""
    when_idle = settings.get("bot_reset_when_idle", "")
    runs = min(max(settings.get("bot_runs", 1), 1), MOST_RUNS)
    return {
        "runs": runs if settings.get("stop_at_goal", False) else None,
        "run_on": settings.get("bot_run_on", False),
        "reset_when_idle": when_idle if when_idle in RESET_WHEN_IDLE else "never",
        "patience": min(max(settings.get("bot_patience", round(PATIENCE_SECONDS)), 1), MOST_SECONDS),
    }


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
    example, names = example_bot(), [field.name for field in fields(SavedBot)]
    saved: list[object] = settings.get("bots", [])
    own = [SavedBot(*(str(each.get(name, "")) for name in names)) for each in saved if isinstance(each, dict)]
    return [SavedBot(_("Example bot"), example.command, example.folder), *own]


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
