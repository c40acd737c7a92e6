"""Bring each .po file up to date with the source, list what is left to translate, and compile the .mo."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "mazegui"
FOLDER = ROOT / "resources" / "translations"
KEYWORDS = {"_": 1, "Message": 1, "Plural": 2}  # how many templates each takes


class Undated(Catalog):
    """A catalogue whose bytes depend on its entries alone, not on the day or on Babel's version."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [header for header in super().mime_headers if header[0] in kept]

    @mime_headers.setter
    def mime_headers(self, headers: object) -> None:
        """The headers follow from the locale."""


def calls(source: Path = SOURCE) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """The file, line and templates of each keyword's call. Templates that are not literals give ().

    Babel's own extractor misses a message that is an argument of another.
    """
    for path in sorted(source.rglob("*.py"), key=Path.as_posix):
        for line, texts in _calls_in(path.read_bytes()):
            yield path.relative_to(source).as_posix(), line, texts


@cache
def _calls_in(code: bytes) -> list[tuple[int, tuple[str, ...]]]:
    found = []
    nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        count = KEYWORDS.get(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))
        if count:
            values = [arg.value for arg in node.args[:count] if isinstance(arg, ast.Constant)]
            texts = tuple(value for value in values if isinstance(value, str))
            found.append((node.lineno, texts if len(texts) == count else ()))
    return found


def templates(source: Path = SOURCE) -> Catalog:
    found = Catalog()
    for file, _line, texts in calls(source):
        if texts:
            found.add(texts if len(texts) > 1 else texts[0], locations=[(file, 0)])
    for path in sorted(source.glob("navigators/[!_]*.py")):  # The window shows these docstrings.
        docstring = ast.get_docstring(ast.parse(path.read_bytes()))
        if docstring:
            found.add(" ".join(docstring.split()), locations=[(path.relative_to(source).as_posix(), 0)])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """An entry's one text, or its plural forms."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def updated(old: Catalog, wanted: Catalog) -> Catalog:
    """The wanted entries, with the translations and translators' comments that `old` has for them."""
    new = Undated(old.locale, header_comment="# After editing, run scripts/translations.py.", fuzzy=False)
    for entry in wanted:
        if not entry.id:
            continue
        known = old.get(entry.id)
        if known is None or forms(known.id) != forms(entry.id):
            known = Message(entry.id, ("",) * new.num_plurals if entry.pluralizable else "")
        added = new.add(entry.id, known.string, entry.locations, user_comments=known.user_comments)
        added.flags = known.flags & {"fuzzy"}  # Babel's guesses at format flags vary with its version
    return new


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        forms(each.id)[0] for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))
    ]


def as_po(catalogue: Catalog) -> bytes:
    data = BytesIO()
    write_po(data, catalogue, width=110, include_lineno=False)
    return data.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    data = BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def main(folder: Path = FOLDER, source: Path = SOURCE) -> int:
    wanted = templates(source)
    left = 0
    for path in sorted(folder.glob("*.po")):
        catalogue = updated(read(path), wanted)
        path.write_bytes(as_po(catalogue))
        path.with_suffix(".mo").write_bytes(as_mo(catalogue))
        missing = untranslated(catalogue)
        print(f"{path.name}: {len(catalogue) - len(missing)} of {len(catalogue)} translated")
        for template in missing:
            print(f"  {template!r}")
        left += len(missing)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
