"""Text for people. It is kept as a template and arguments, and translated when shown."""

from __future__ import annotations

import gettext
from typing import Any

_UNTRANSLATED = gettext.NullTranslations()
_catalogue = _UNTRANSLATED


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

    def _render(self, catalogue: gettext.NullTranslations) -> str:
        if not self.args:
            return self._translate(catalogue).format()
        args = {k: v._render(catalogue) if isinstance(v, Message) else v for k, v in self.args.items()}
        return self._translate(catalogue).format(**args)

    def _translate(self, catalogue: gettext.NullTranslations) -> str:
        return catalogue.gettext(self.template)

    def pack(self) -> list[Any]:
        """As plain data, to cross from one process to another."""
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
        self._many, self._n = many, n

    def _translate(self, catalogue: gettext.NullTranslations) -> str:
        return catalogue.ngettext(self.template, self._many, self._n)

    def pack(self) -> list[Any]:
        one, args = super().pack()
        return [one, self._many, args]


def verbatim(text: str) -> Message:
    """Text that is never translated, such as a name that the user chose."""
    template = "{text}"
    return Message(template, text=text)


def sentences(first: Message, second: Message) -> Message:
    return Message("{first} {second}", first=first, second=second)
