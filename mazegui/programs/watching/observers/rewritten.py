"""What the observer of a compiled language hands to the build. `docs/facts.md` says what it must then do.

Each such observer has a function `rewrite(files)`. It is given the program's files by their paths from the
main file's folder, with the main file first. They are in UTF-8, with LF line ends.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Rewritten(NamedTuple):
    # The program's files, each line where it was, and the run-time support. All but headers are compiled.
    files: Mapping[str, bytes]
    options: tuple[str, ...] = ()  # They are for the compiler, which runs in the folder of those files.
    launcher: str = ""  # This Java class is started, with the program's main class as its first argument.
    # These of the files are the same for every program, so what is built of them can be used again.
    runtime: tuple[str, ...] = ()


Rewrite = Callable[[Mapping[str, bytes]], Rewritten]
