"""The maze that an exported PNG or SVG carries, with a digest of the drawing that it belongs to.

The record is `DIGEST:MAZE`: SHA-256 in hex, and a `.maze` file packed with zlib and base64.
MAZE is empty if the picture shows different mazes side by side, so that it is not read as one.
"""

import base64
import hashlib
import re
import struct
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_FILE_BYTES
from mazegui.core.maze import Maze
from mazegui.core.storage.beeper_bag import bag_in, bag_note
from mazegui.formats import native
from mazegui.formats.base import Reading
from mazegui.formats.common.parts import choose_part
from mazegui.formats.decoding import decode_as
from mazegui.formats.source import Source
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.formats.picture.pixels import Decoded

PNG_KEY = "mazegui"
SEVERAL_IN_GIF = b"mazegui: side by side"  # This is the comment of such a GIF, which has no record.
_PNG_HEAD = 33  # bytes of signature and header, which must come first
_IN_SVG = re.compile(rb'<metadata\s[^<>]{0,200}?\bid="mazegui"[^<>]{0,200}>([^<]*)</metadata>')
_DAMAGED = Message("The maze stored in the picture is damaged or too large.")
SEVERAL = Message(
    "The picture shows several runs side by side. To read one of its mazes, crop it to that one."
)


class Record(NamedTuple):
    digest: str
    packed: str

    @classmethod
    def parse(cls, text: str) -> "Record":
        digest, _, packed = text.strip().partition(":")
        return cls(digest, packed)

    def maze(self) -> Maze:
        if not self.packed:
            raise MazeError(SEVERAL)
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(base64.b64decode(self.packed), MAX_FILE_BYTES)
        except (zlib.error, ValueError):
            raise MazeError(_DAMAGED) from None
        if not unpacker.eof:
            raise MazeError(_DAMAGED)
        return native.parse(decode_as(data, "utf-8"))


def _record(maze: Maze | None, digest: str) -> bytes:
    """A picture does not show the title or the notes, which may hold an answer, so they stay out.

    Karel's bag is kept, since programs would run differently without it.
    """
    if maze is None:
        return digest.encode() + b":"
    beepers = bag_in(maze.notes)
    notes = "" if beepers is None else bag_note(beepers)
    packed = base64.b64encode(zlib.compress(native.write(maze.but(title="", notes=notes))))
    return digest.encode() + b":" + packed


def into_png(png: bytes, maze: Maze | None) -> bytes:
    from mazegui.formats.picture import pixels  # Pillow is slow to import

    chunk = b"tEXt" + PNG_KEY.encode() + b"\0" + _record(maze, pixels.digest(pixels.decode(png).image))
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEAD] + framed + png[_PNG_HEAD:]


def into_svg(svg: bytes, maze: Maze | None) -> bytes:
    at = svg.index(b">", svg.index(b"<svg")) + 1
    return svg[:at] + b'<metadata id="mazegui">' + _record(maze, _svg_digest(svg)) + b"</metadata>" + svg[at:]


def _svg_digest(svg: bytes) -> str:
    """Line ends and indents may change on the way, and the drawing does not change with them."""
    return hashlib.sha256(svg.translate(None, b" \t\r\n").removeprefix(b"\xef\xbb\xbf")).hexdigest()


def claims(source: Source) -> bool:
    """Whether it is an SVG with a record. The reader of pictures looks for the record of a PNG."""
    data = source.data
    return b"<svg" in data[:4096] and b'id="mazegui"' in data and bool(_IN_SVG.search(data))


def read(source: Source) -> Reading:
    found = _IN_SVG.search(source.data)
    assert found
    record = Record.parse(found[1].decode("ascii", "replace"))
    if record.digest == _svg_digest(source.data[: found.start()] + source.data[found.end() :]):
        return record.maze(), []
    return _read_changed(source, record)


def read_png(source: Source, picture: "Decoded") -> Reading:
    from mazegui.formats.picture import pixels, reader  # Pillow is slow to import

    source.survey.picture_size = picture.image.size
    record = Record.parse(str(picture.metadata[PNG_KEY]))
    if record.digest != pixels.digest(picture.image):
        return _read_changed(source, record)
    choices = source.choices
    if choices.crop or choices.cells or choices.roles.listed:
        return reader.read(source, picture)
    return record.maze(), []


def _read_changed(source: Source, record: Record) -> Reading:
    """Ask which maze is meant by an export that was edited. A choice about its pixels is an answer too."""
    from mazegui.formats.picture import pixels, reader  # Pillow is slow to import

    choices = source.choices
    roles = choices.roles
    about_pixels = choices.crop or choices.cells or roles.listed or roles.others or roles.has_wall_option
    labels = [Message("The picture with its changes"), Message("The maze as it was exported")]
    question = Message("The picture was changed after mazegui exported it. Which maze do you want?")
    if choose_part(labels, question, source, 1 if about_pixels else None) == 1:
        return record.maze(), []
    maze, warnings = reader.read(source, pixels.decode(source.data))
    with suppress(MazeError):  # The record may be what was changed.
        stored = record.maze()
        if maze.start == stored.start:  # The pixels do not tell which way the start's arrow points.
            maze = maze.but(heading=stored.heading)
    return maze, warnings
