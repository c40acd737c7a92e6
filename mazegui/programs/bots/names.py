"""Names that tell bots apart in a comparison."""

from collections import Counter
from collections.abc import Callable, Sequence

from mazegui.core.program import Program
from mazegui.i18n import verbatim
from mazegui.programs.bots.bot import Bot


def name_apart(programs: Sequence[Program]) -> None:
    """Add to the names of bots that share one whatever tells them apart."""
    bots = [program for program in programs if isinstance(program, Bot)]
    details: tuple[Callable[[Bot], str], ...] = (
        lambda bot: bot.folder or ".",
        lambda bot: bot.command,
        lambda bot: bot.build,
        lambda bot: str(bots.index(bot) + 1),
    )
    for detail in details:
        different = {(bot.name, detail(bot)) for bot in bots}
        kinds = Counter(name for name, _detail in different)
        for bot in bots:
            if kinds[bot.name] > 1 and detail(bot):
                bot.name += f" ({detail(bot)})"
                bot.title = verbatim(bot.name)
