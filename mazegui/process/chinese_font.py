"""Says why Chinese is drawn as empty boxes. Windows and macOS always have a font for it, and Linux may not.

The words are never translated, since Chinese is just what cannot be read.
"""

import re

from mazegui import i18n
from mazegui.process import preflight

CHINESE = "[\u3105-\u312f\u3400-\u9fff]"  # This pattern matches Bopomofo and the Han characters.


def is_missing() -> bool:
    return not preflight.has_font(chinese=True)


def advice() -> str:
    cause = "Chinese text shows as empty boxes, because this computer has no Chinese font."
    if not preflight.has_apt():
        return f"{cause} Install Noto Sans CJK with your package manager, and start mazegui again."
    command = preflight.apt_command([preflight.CHINESE_FONT_PACKAGE])
    return f"{cause} Install one, and start mazegui again: {command}"


def spoils(*texts: str) -> bool:
    """Whether a page would have empty boxes, with these texts on it and mazegui's own words."""
    has_chinese = i18n.language() != i18n.ENGLISH or any(re.search(CHINESE, text) for text in texts)
    return has_chinese and is_missing()
