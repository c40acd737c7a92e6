"""Pictures of mazes: one pixel a cell, scaled blocks or thin walls."""

from mazegui.core.errors import MazeError
from mazegui.formats.base import Reading
from mazegui.formats.source import Source

_BMP_HEADER_SIZES = (12, 40, 52, 56, 64, 108, 124)


def is_picture(data: bytes) -> bool:
    if data.startswith(b"BM"):
        return len(data) >= 18 and int.from_bytes(data[14:18], "little") in _BMP_HEADER_SIZES
    if data.startswith((b"GIF87a", b"GIF89a")):  # a real one has control bytes that text has not
        return any(byte < 9 for byte in data[6:1024])
    return data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def claims(source: Source) -> bool:
    return is_picture(source.data)


def read(source: Source) -> Reading:
    from mazegui.formats.picture import embedded, pixels, reader  # Pillow is slow to import

    picture = pixels.decode(source.data)
    if embedded.PNG_KEY in picture.metadata:
        return embedded.read_png(source, picture)
    if picture.metadata.get("comment") == embedded.SEVERAL_IN_GIF and not source.choices.crop:
        source.survey.picture_size = picture.image.size
        raise MazeError(embedded.SEVERAL)
    return reader.read(source, picture)
