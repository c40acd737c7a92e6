"""Text for people. It is kept as a template and arguments, and translated when shown."""

from __future__ import annotations

import gettext
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

_UNTRANSLATED = gettext.NullTranslations()
_catalogue = _UNTRANSLATED
ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh_TW": "繁體中文"}
_language = ENGLISH


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """One of `LANGUAGES`. Until this is called, all is in English."""
    global _catalogue, _language
    _catalogue = _catalogue_of(code)
    _language = code


@cache
def _catalogue_of(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return _UNTRANSLATED
    # This loads pathlib, which a child process that speaks English starts quicker without.
    from mazegui.locate import resource

    with resource("translations", f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def asked_for() -> list[str]:
    """The locales that the environment names, the most wanted first."""
    values = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next((value.split(":") for value in values if value), [])


def of_the_system() -> list[str]:
    """The language of Windows' own menus. Other systems name theirs in the environment."""
    if sys.platform == "win32":
        # Only Windows needs these, and they would slow every start.
        import ctypes
        from locale import windows_locale

        language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFFFF
        return [windows_locale.get(language_id, ENGLISH)]
    return []


def best_of(locales: Iterable[str]) -> str:
    """The first of these that mazegui speaks. A locale is written as `zh_TW.UTF-8` or as `zh-Hant-TW`."""
    for name in locales:
        without_encoding = name.lower().replace("@", ".").partition(".")[0]
        first, *rest = without_encoding.replace("-", "_").split("_")
        if first == "zh" and "hans" not in rest and {"hant", "tw", "hk", "mo"}.intersection(rest):
            return "zh_TW"
        if first == ENGLISH:
            break
    return ENGLISH


def _(template: str, /, **args: object) -> str:
    """Translate now. Use `Message` for text that is stored or made at import."""
    return str(Message(template, **args))


class Message:
    """A `str.format` template and its arguments, which may be messages themselves."""

    def __init__(self, template: str, /, **args: object) -> None:
        self.template = template
        self.args = args

    def __str__(self) -> str:
        return self._render(_catalogue)

    def __repr__(self) -> str:
        return f"Message({self.english!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.english == other.english

    def __hash__(self) -> int:
        return hash(self.english)

    @property
    def english(self) -> str:
        """The untranslated text, for output that programs read."""
        return self._render(_UNTRANSLATED)

    def in_every_language(self) -> list[str]:
        return [self._render(_catalogue_of(code)) for code in LANGUAGES]

    def _render(self, catalogue: gettext.NullTranslations) -> str:
        args = {k: v._render(catalogue) if isinstance(v, Message) else v for k, v in self.args.items()}
        return self._translate(catalogue).format(**args)

    def _translate(self, catalogue: gettext.NullTranslations) -> str:
        return catalogue.gettext(self.template)

    def formatter(self) -> Callable[..., str]:
        """Translate once, for a text that is wanted many times. The result takes further arguments."""
        args = {k: str(v) if isinstance(v, Message) else v for k, v in self.args.items()}
        return partial(self._translate(_catalogue).format, **args)

    def filled(self, **args: object) -> Message:
        """The same message, with arguments that were not known when it was made."""
        *templates, known = self.pack()
        return Message.unpack([*templates, known | args])

    def pack(self) -> list[Any]:
        """As JSON's kinds of data: its one or two templates, and then its arguments."""
        return [self.template, {k: v.pack() if isinstance(v, Message) else v for k, v in self.args.items()}]

    @staticmethod
    def unpack(data: list[Any]) -> Message:
        *templates, packed = data
        args: dict[str, Any] = {k: Message.unpack(v) if isinstance(v, list) else v for k, v in packed.items()}
        return Plural(*templates, **args) if len(templates) == 2 else Message(*templates, **args)


class Plural(Message):
    """A message whose wording depends on its argument `n`."""

    def __init__(self, one: str, many: str, /, n: int, **args: object) -> None:
        super().__init__(one, n=n, **args)
        self._many = many
        self._n = n

    def _translate(self, catalogue: gettext.NullTranslations) -> str:
        return catalogue.ngettext(self.template, self._many, self._n)

    def pack(self) -> list[Any]:
        one, args = super().pack()
        return [one, self._many, args]


def verbatim(text: str) -> Message:
    """Text that is never translated, such as a name that the user chose."""
    template = "{text}"  # As a literal in the call, it would be collected for translation.
    return Message(template, text=text)


def from_docstring(docstring: str) -> Message:
    """A built-in navigator's docstring, as one paragraph. The catalogue holds these too."""
    return Message(" ".join(docstring.split()))


def sentences(first: Message, second: Message) -> Message:
    return Message("{first} {second}", first=first, second=second)
