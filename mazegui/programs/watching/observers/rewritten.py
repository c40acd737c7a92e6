"""What the observer of a compiled language hands to the build, and what the built program must do.

Each such observer has a function `rewrite(files)`. It is given the program's files by their paths from the
main file's folder, with the main file first. They are in UTF-8, with LF line ends.

The built program finds a folder in the variable `MAZEGUI_FACTS`, with these files:

- `facts` is 256 MB of zeros. The observer maps it into memory, and writes the records of `facts/format.py`
  there. Site 1 must be in the main file.
- The last record of `facts` is kept as `0, line, file, depth`. `file` is an index among the program's files,
  and `depth` counts the recursive calls that are under way. A crash or a limit gets its line from this.
- `stream-1` and `stream-2` are the standard output and error, and `stream-0` gets the lines that a person
  types. After a call that prints or reads, the observer copies what is new into OUTPUT facts. mazegui adds
  the rest at the end.
- The observer may write `failure` before it exits, as JSON with a `name`, a `text`, a `line` and a `file`.
  mazegui then writes the FAILURE fact, with Python's names for errors, such as `IndexError`.
- The observer keeps the file `waits` while a window only waits for a click. `MAZEGUI_PERSON` is set if
  somebody is there to click.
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
