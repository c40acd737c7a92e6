"""Finds the icons, examples, translations and manual."""

from functools import cache
from pathlib import Path


@cache
def _folder() -> Path:
    """A wheel holds `resources` inside the package; a checkout holds it beside the package."""
    package = Path(__file__).parent
    packaged = package / "resources"
    return packaged if packaged.is_dir() else package.parent / "resources"


def resource(*parts: str) -> Path:
    return _folder().joinpath(*parts)


def manual_folder() -> Path:
    return resource().with_name("docs")
