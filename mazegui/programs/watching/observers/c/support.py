"""The files that are built with a rewritten program: the run-time support, and the list of its sites."""

import json
from collections.abc import Hashable, Sequence
from importlib import resources

from mazegui.programs.watching.facts.format import INT, OTHER, STDERR

HEADER = "mazegui_watch.h"
RUNTIME = "mazegui_watch.c"


def quoted(text: str) -> str:
    """A string literal that means the same in any encoding. `?` is escaped because of trigraphs."""
    plain = (
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}" for byte in text.encode()
    )
    return f'"{"".join(plain)}"'


def readable(text: str) -> str:
    """The rewriter holds each byte of a file as one character."""
    return text.encode("latin-1").decode(errors="replace")


def shape(paths: Sequence[str], unknown: Sequence[str] = ()) -> str:
    """The literal for the shape of some whole numbers. Those in `unknown` are not recorded."""
    return quoted(json.dumps([[readable(path), OTHER if path in unknown else INT] for path in paths]))


class Definitions:
    """Numbers the sites and the subjects of all of a program's files."""

    def __init__(self, files: Sequence[str]) -> None:
        self._files = list(files)
        self._sites: list[str] = []
        self._subjects: dict[tuple[str, Hashable], int] = {}
        self.file = 0  # This one is being rewritten.
        self.site(1, "")

    def site(self, line: int, name: str, subject: int = 0, called: str = "", **details: object) -> int:
        """A table or a collection that is first met here is `called` that, or else has the site's name."""
        is_in_loop = int(bool(details.pop("is_in_loop", False)))  # Only the run time needs to know.
        description = {"file": self._files[self.file], "line": line, "name": readable(name), **details}
        texts = f"{quoted(json.dumps(description))}, {quoted(readable(called or name))}"
        sweeps = int(bool(details.get("sweeps")))
        self._sites.append(f"{{{texts}, {line}, {self.file}, {subject}, {sweeps}, {is_in_loop}, 0}}")
        return len(self._sites)

    def subject(self, name: str, scope: Hashable = None) -> int:
        return self._subjects.setdefault((name, scope), STDERR + 1 + len(self._subjects))

    def support(self) -> dict[str, bytes]:
        sites = ",\n".join(["{0}", *self._sites, "{0}"])
        names = ", ".join([*(quoted(readable(name)) for name, _scope in self._subjects), "0"])
        listing = (
            f'#include "{HEADER}"\n'
            f"struct mz_site mz_sites[] = {{\n{sites}}};\n"
            f"const char *const mz_subject_names[] = {{{names}}};\n"
        )
        runtime = resources.files(__package__).joinpath("runtime").iterdir()
        return {
            "mazegui_sites.c": listing.encode(),
            **{f"mazegui_{each.name}": each.read_bytes() for each in runtime},
        }
