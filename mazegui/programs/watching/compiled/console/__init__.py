"""What a program in C or C++ expects of a console: pauses, keys, a screen to clear and a clock to sleep by.

Its calls are renamed to those of stand-ins. A macro would also rename them in the system's headers.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from mazegui.programs.watching.compiled.sources import COMMENT_OR_LITERAL, code_of

_FOLDER = Path(__file__).parent
SOURCE = "mazegui_console.c"
_HEADER = "mazegui_console.h"
_LACKING = "mazegui_headers"  # The compiler looks here for a header that the system does not have.
OPTIONS = ("-include", _HEADER, "-idirafter", _LACKING)

_KEYS = ("getch", "_getch", "getche", "_getche")
_STAND_INS = {
    "system": "mazegui_system",
    "srand": "mazegui_srand",
    "this_thread::sleep_for": "(void)",
    **dict.fromkeys(_KEYS, "mazegui_getch"),
    **dict.fromkeys(("kbhit", "_kbhit"), "mazegui_kbhit"),
    **dict.fromkeys(("Sleep", "sleep", "_sleep", "usleep"), "mazegui_sleep"),
}
_NAMES = "|".join(_STAND_INS)
_CALL = re.compile(rf"{COMMENT_OR_LITERAL}|(?<![\w.:])(?<!->)(?:std::|::)?(?P<name>{_NAMES})(?=\s*\()")
_DEFINITION = re.compile(rf"\b({_NAMES})\s*\([^(){{}};]*\)\s*\{{|#\s*define\s+({_NAMES})\b")
_SEED_FROM_CLOCK = re.compile(r"\s*\([^;]*\btime\s*\(")
# A key that is thrown away only holds the console open.
_UNUSED_KEY = re.compile(r"((?:^|[;{}])[ \t]*)mazegui_getch[ \t]*\([ \t]*\)(?=[ \t]*;)", re.MULTILINE)


def support() -> dict[str, bytes]:
    """The files to build with the program."""
    files = {name: (_FOLDER / name).read_bytes() for name in (SOURCE, _HEADER)}
    for name in ("conio.h", "windows.h"):
        header = (_FOLDER / name).read_bytes()
        # Windows does not tell these spellings apart.
        files[f"{_LACKING}/{name}"] = files[f"{_LACKING}/{name.capitalize()}"] = header
    return files


def with_stand_ins(files: Mapping[str, str]) -> dict[str, str]:
    """A function that the program defines itself is left alone."""
    definitions = (found for text in files.values() for found in _DEFINITION.findall(code_of(text)))
    own = {function or macro for function, macro in definitions}

    def renamed(call: re.Match[str]) -> str:
        name = call["name"]
        has_own_seed = name == "srand" and not _SEED_FROM_CLOCK.match(call.string, call.end())
        return call[0] if not name or name in own or has_own_seed else _STAND_INS[name]

    return {path: _UNUSED_KEY.sub(r"\1(void)0", _CALL.sub(renamed, text)) for path, text in files.items()}
