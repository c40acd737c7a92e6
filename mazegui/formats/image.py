"""Pictures, as the registry sees them. `picture` does the work."""

from __future__ import annotations

from mazegui.formats import picture
from mazegui.formats.base import Reading
from mazegui.formats.source import Source


def claims(source: Source) -> bool:
    return picture.claims(source.data)


def read(source: Source) -> Reading:
    return picture.read(source.data, invert={"light": True, "dark": False}.get(source.choices.wall or ""))
