"""Decodes a picture, and measures its "ink": how much each pixel looks like wall."""

import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from mazegui.core.errors import MazeError
from mazegui.core.maze import Grid
from mazegui.formats.picture import is_picture
from mazegui.i18n import Message
from mazegui.silenced_warnings import without_warnings

Levels = NDArray[np.uint8]
Colour = tuple[int, int, int]  # red, green and blue
Box = tuple[int, int, int, int]  # left, top, right and bottom

MAX_PIXELS = 40_000_000
MAX_PIXELS_A_SIDE = 32_768
_MOST_ANIMATED_PIXELS = 1_000_000_000  # in all frames, each of which is drawn over the one before
LUMA = 0.299, 0.587, 0.114  # what red, green and blue add to lightness
_SAMPLE = 200_000  # pixels that are enough to tell the colours of wall and floor
HALF_INK = 128  # A pixel with this much ink is more like wall than like floor.
SOLID_INK = 160  # A cell with less is too grey to be sure that it is wall.
SHADED_INK = 40  # Floor with more is visibly grey, and not just noisy.
TRACE_OF_PAINT = 0.02  # of a cell. More is a marker or a route.
MARKED_WITH_PAINT = 0.1  # of a cell's middle: as much as a small dot or an arrow covers

_LEAST_CONTRAST = 32  # levels between wall and floor. Less is the noise or the shading of a blank page.
# Distances in chroma, that is, in colour apart from lightness.
_NEUTRAL = 30  # from grey. JPEG noise tints a grey this much.
_PAINTED = 44  # from any blend of wall and floor. The fringes that JPEG adds stay within it.
# Smoothing makes thin lines lighter, so the dark tone is taken from near the dark end of its pixels.
_DARK_PERCENTILE = 25
_LIGHT_PERCENTILE = 60
_SOME_GREYS = 0.15  # of the dark or the light pixels: enough to be the walls beside a broad painted route
_MOST_CRISP_LEVELS = 4  # wall, floor and two markers. Smoothing or noise makes many more.
_BLANK = Message("The picture shows no maze: it is blank, or too faint to tell wall from floor.")
_TOO_LARGE = Message(
    "The picture is too large: the limit is {most} million pixels, and {side:,} a side.",
    most=MAX_PIXELS // 1_000_000,
    side=MAX_PIXELS_A_SIDE,
)


@dataclass(frozen=True)
class Ink:
    amount: Levels  # 0 on floor and paint, 255 on wall
    paint: Grid  # neither the colour of wall nor that of floor, such as a route or a marker
    luma: Levels
    crisp: bool  # no smoothing and no noise
    dark: Colour
    light: Colour
    inverted: bool  # the walls are light

    @property
    def wall(self) -> Colour:
        return self.light if self.inverted else self.dark

    @property
    def floor(self) -> Colour:
        return self.dark if self.inverted else self.light

    def shade(self) -> Levels:
        """Like `amount`, but paint counts by how dark it is."""
        floor, wall = (np.dot(tone, LUMA) for tone in (self.floor, self.wall))
        table: Levels = (255 * (np.arange(256) - floor) / (wall - floor)).clip(0, 255).astype(np.uint8)
        return table[self.luma]


class Decoded(NamedTuple):
    image: Image.Image  # upright and flattened onto white, in mode L or RGB
    animated: bool
    metadata: Mapping[str | tuple[int, int], object]  # as Pillow gives it


def digest(image: Image.Image) -> str:
    """It changes with any pixel, but not with how the pixels are stored."""
    found = hashlib.sha256(str(image.size).encode())
    found.update((image if image.mode == "RGB" else image.convert("RGB")).tobytes())
    return found.hexdigest()


def decode(data: bytes, last_frame: bool = False) -> Decoded:
    """Data that is no picture is an exported SVG, which is drawn."""
    if not is_picture(data) and b"<svg" in data[:4096]:
        from mazegui.formats.svg.raster import draw  # svgelements is slow to import

        return Decoded(draw(data.decode(errors="replace")), False, {})
    try:
        with without_warnings():
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "GIF", "BMP", "JPEG"))
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_PIXELS_A_SIDE:
                raise MazeError(_TOO_LARGE)
            if image.format == "PNG":  # loading alone skips the checksums of the pixels
                image.verify()
                image = Image.open(io.BytesIO(data), formats=("PNG",))
            animated = image.format in ("GIF", "PNG") and bool(getattr(image, "is_animated", False))
            if animated and last_frame:
                frames = getattr(image, "n_frames", 1)
                if frames * image.width * image.height > _MOST_ANIMATED_PIXELS:
                    raise MazeError(Message("The animation is too long to read to its end."))
                image.seek(frames - 1)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return Decoded(_flatten(image), animated, image.info)
    except (Image.DecompressionBombError, MemoryError):
        raise MazeError(_TOO_LARGE) from None
    except MazeError:
        raise
    except Exception:  # Pillow's decoders raise many kinds of error on bad data
        raise MazeError(Message("The picture is damaged or cut short.")) from None


def _flatten(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them
        deep = np.asarray(image)
        levels = (deep >> 8 if deep.max() > 255 else deep).astype(np.uint8)
        if "transparency" in image.info:
            levels[deep == image.info["transparency"]] = 255
        return Image.fromarray(levels)
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
        del clear
    if image.mode in ("1", "L"):
        return image.convert("L")
    return image if image.mode == "RGB" else image.convert("RGB")


def measure(image: Image.Image, invert: bool, however_faint: bool = False, greys_first: bool = True) -> Ink:
    """Find the dark and the light tone, and how near each pixel is to that of the walls.

    The walls are dark, or light with `invert`.
    """
    bands = (image if image.mode == "L" else image.convert("YCbCr")).split()
    planes = [np.asarray(band) for band in bands]
    luma = planes[0]
    luma_band = bands[0]
    del bands

    def by_luma(table: NDArray[np.floating]) -> Levels:
        """Pillow looks levels up several times faster than numpy."""
        return np.array(luma_band.point(table.astype(np.uint8).tolist()))

    if luma.size > _SAMPLE:  # at random, since even steps could fall in time with the walls
        chosen = np.random.default_rng(0).integers(luma.size, size=_SAMPLE)
        sample = np.stack([plane.ravel()[chosen] for plane in planes], 1)
    else:
        sample = np.stack([plane.ravel() for plane in planes], 1)
    is_dark = sample[:, 0] <= _otsu_threshold(sample[:, 0])
    dark = _colour(sample[is_dark], _DARK_PERCENTILE, greys_first)
    light = _colour(sample[~is_dark], _LIGHT_PERCENTILE, greys_first)
    # Blue is hardly lighter than black, but its colour sets it apart.
    if max(np.subtract(_rgb(light), _rgb(dark))) < _LEAST_CONTRAST and not however_faint:
        raise MazeError(_BLANK)
    lightness = ((np.arange(256) - dark[0]) / (light[0] - dark[0])).clip(0, 1)
    amount = by_luma(np.rint(255 * (lightness if invert else 1 - lightness)))
    # Smoothing blends wall with floor, so only a colour off the line between them is paint.
    away = np.zeros(luma.shape, np.int16)
    for plane, low, high in zip(planes[1:], dark[1:], light[1:], strict=True):
        if low == high == plane.min() == plane.max():  # no colour at all
            continue
        away += np.abs(np.subtract(by_luma(low + (high - low) * lightness), plane, dtype=np.int16))
    paint = away > _PAINTED
    amount[paint] = 0
    is_crisp = len(np.unique(sample[:, 0])) <= _MOST_CRISP_LEVELS
    return Ink(amount, paint, luma, is_crisp, _rgb(dark), _rgb(light), invert)


def _rgb(tone: list[float]) -> Colour:
    """A tone in YCbCr as RGB. That of a grey picture has only its lightness."""
    luma, blue, red = map(round, (*tone, 128, 128)[:3])
    red, green, blue = Image.new("YCbCr", (1, 1), (luma, blue, red)).convert("RGB").tobytes()
    return red, green, blue


def _otsu_threshold(luma: Levels) -> int:
    """The level that best parts dark from light, by Otsu's method."""
    counts = np.bincount(luma, minlength=256) / luma.size
    if np.count_nonzero(counts) < 2:
        raise MazeError(_BLANK)
    share = counts.cumsum()
    moment = (counts * np.arange(256)).cumsum()
    variance_between = (moment[-1] * share - moment) ** 2 / (share * (1 - share) + 1e-9)
    return int(variance_between.argmax())


def _colour(pixels: Levels, percentile: int, greys_first: bool) -> list[float]:
    """The usual colour. Greys come first, because a painted route may cover more than the walls do."""
    neutral = np.abs(pixels[:, 1:].astype(int) - 128).sum(1) <= _NEUTRAL
    if neutral.mean() >= (_SOME_GREYS if greys_first else 0.5):
        pixels = pixels[neutral]
    elif not greys_first:
        pixels = pixels[~neutral]
    level = np.percentile(pixels[:, 0], percentile, method="nearest")
    return [float(value) for value in np.median(pixels[pixels[:, 0] == level], axis=0)]
