"""The libraries that a watched program needs, and what to tell a user whose Python lacks one.

Another Python is offered only if the run ended for want of a module, so a program that catches the
ImportError gets no offer.
"""

import ast
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from mazegui.core.run import Run
from mazegui.i18n import Message
from mazegui.process.other_python import OLDEST, version_in_words
from mazegui.process.pythons.report import Python, describe_self
from mazegui.process.system import WINDOWS
from mazegui.programs.python.neighbours import neighbours
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.watching.program import WatchedProgram

_NO_MODULE = re.compile(r"(?:ModuleNotFound|Import)Error: No module named '(\w+)'")
_NO_TK = re.compile(r"ImportError: libt(k|cl)")
_OF_PYTHON_2 = ("Queue", "Tkinter")  # No Python 3 has these, and the error says so.
_WHOLES = {"_tkinter": "tkinter", "_curses": "curses"}
_NEED_TK = {"tkinter", "turtle"}
# What pip calls each library. No other name is ever put in a command: a module that is not known here
# may be a file of the learner's own, and a stranger's package may have its name.
_PACKAGES = {
    "arcade": "arcade",
    "colorama": "colorama",
    "customtkinter": "customtkinter",
    "cv2": "opencv-python",
    "graphviz": "graphviz",
    "imageio": "imageio",
    "IPython": "ipython",
    "matplotlib": "matplotlib",
    "mpl_toolkits": "matplotlib",
    "networkx": "networkx",
    "numpy": "numpy",
    "pandas": "pandas",
    "pgzrun": "pgzero",
    "PIL": "pillow",
    "pyamaze": "pyamaze",
    "pygame": "pygame",
    "pyglet": "pyglet",
    "pylab": "matplotlib",
    "PyQt5": "PyQt5",
    "PyQt6": "PyQt6",
    "PySide6": "PySide6",
    "rich": "rich",
    "scipy": "scipy",
    "seaborn": "seaborn",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "termcolor": "termcolor",
    "tqdm": "tqdm",
    "yaml": "PyYAML",
}


class Pythons(NamedTuple):
    """Those that a program could be run in."""

    ours: Python
    others: list[Python]
    # The first that was found. It is ours only if the user installed that, and so can add libraries to it.
    nearest: Python | None

    def having(self, module: str, program: WatchedProgram) -> list[Python]:
        """Those that are worth trying instead, with the one that lacks least first."""
        untried = [each for each in self.others if each.path != program.python]
        if program.python:
            untried.append(self.ours)
        return sorted(
            (each for each in untried if module not in each.lacks), key=lambda each: len(each.lacks)
        )

    def to_install_in(self, program: WatchedProgram) -> Python | None:
        return next((each for each in self.others if each.path == program.python), self.nearest)


def has_unusable_python(run: Run) -> bool:
    """Whether the Python that was chosen for it could not be used. A syntax error would have a line."""
    return bool(run.program.python and run.ending and not run.ending.started and run.ending.line is None)


def missing_module(run: Run) -> str | None:
    """The module for want of which a watched program ended."""
    if not (isinstance(run.program, WatchedProgram) and run.ending):
        return None
    said = run.ending.message.english
    if _NO_TK.match(said):
        return "tkinter"
    match = _NO_MODULE.match(said)
    if not match or match[1] in _OF_PYTHON_2:
        return None
    return _WHOLES.get(match[1], match[1])


def _libraries_of(program: WatchedProgram) -> list[str]:
    """What its files always import, apart from its own files and what every Python has."""
    try:
        main = Outline(program.source)
    except UNREADABLE:
        return []
    own = neighbours(main, program.path) if program.path else []
    outlines = [main, *(each.outline for each in own if each.outline)]
    statements = [statement for outline in outlines for statement in outline.tree.body]
    names = []
    for statement in statements:
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names.append(statement.module)
    modules = [name.partition(".")[0] for name in names]
    everywhere = sys.stdlib_module_names - _NEED_TK
    own_names = {part for each in own for part in each.file.removesuffix(".py").split("/")}
    return [module for module in modules if module not in everywhere and module not in own_names]


def pythons_for(program: WatchedProgram, missing: str | None = None) -> Pythons:
    """This may take some seconds. None of the program's code is run, and no Python that lies beside it."""
    from mazegui.process.pythons.search import find_pythons, is_ours  # psutil would slow the window's start.

    modules = list(dict.fromkeys(filter(None, [missing, *_libraries_of(program)])))
    folder = str(Path(program.path).parent) if program.path else None
    found = find_pythons(folder, modules)
    others = [each for each in found if not is_ours(each)]
    return Pythons(describe_self(modules), others, nearest=found[0] if found else None)


def as_typed(*words: str) -> str:
    """A command as it is typed in this system's shell."""
    return subprocess.list2cmdline(words) if WINDOWS else shlex.join(words)


def install_command(module: str, pythons: Pythons, program: WatchedProgram) -> str | None:
    """It installs the program's other libraries too. None if the module is not a known library."""
    if module not in _PACKAGES:
        return None
    target = pythons.to_install_in(program)
    wanted = [module, *(target.lacks if target else ())]
    packages = dict.fromkeys(_PACKAGES[each] for each in wanted if each in _PACKAGES)
    return as_typed(target.path if target else "python", "-m", "pip", "install", *packages)


def how_to_install(module: str, pythons: Pythons, program: WatchedProgram) -> Message:
    """For a module that none of the Pythons has."""
    if module in _NEED_TK:
        return Message(
            "Install Python's Tk support: it comes with Python from python.org, and is python3-tk on Debian "
            "and Ubuntu."
        )
    if module in sys.stdlib_module_names:
        return Message("It is a part of Python that only some systems have.")
    command = install_command(module, pythons, program)
    if command is None:
        return Message("If it is your own file, put it beside the program. If it is a library, install it.")
    if pythons.to_install_in(program):
        return Message("Install it with: {command}", command=command)
    return Message("Install Python, and then: {command}", command=command)


def none_has(module: str) -> Message:
    return Message(
        "No Python {oldest} or newer was found that has {module}.",
        oldest=version_in_words(OLDEST),
        module=module,
    )


def in_words(python: Python) -> Message:
    """Its version, and what it lacks of all that the program needs."""
    version = version_in_words(python.version)
    if python.lacks:
        return Message(
            "Python {version}, without {modules}", version=version, modules=", ".join(python.lacks)
        )
    return Message("Python {version}", version=version)
