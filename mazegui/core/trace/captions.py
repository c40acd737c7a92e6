"""The words of the steps that have their own, kept as a phrase and three numbers each."""

from collections.abc import Callable

import numpy as np

from mazegui.core.limits import MAX_STEPS
from mazegui.core.trace.events import CAPTION_INTS, SO_FAR, THE_END
from mazegui.core.trace.steps import Column
from mazegui.i18n import Message

_DETAILS = CAPTION_INTS - 1  # These follow the step: the number of the phrase, and its three numbers.

_CLOSING_TEMPLATES = (THE_END.template, SO_FAR.template)


class Captions:
    def __init__(self) -> None:
        self.phrases: list[Message] = []
        self._steps = Column(np.int32, MAX_STEPS)
        self._details = Column(np.int32, MAX_STEPS)

    def extend(self, data: bytes) -> None:
        captions = np.frombuffer(data, np.int32).reshape(-1, CAPTION_INTS)
        self._steps.extend(captions[:, 0])
        self._details.extend(captions[:, 1:].ravel())

    def of(self, step: int, label: Callable[[int], str]) -> Message | None:
        """The numbers fill `{first}`, `{second}` and `{third}`.

        `{sum}` adds the first two, and `{value}` is the last, read as a label.
        """
        at = int(self._steps.values.searchsorted(np.int32(step)))
        if at == len(self._steps.values) or self._steps.values[at] != step:
            return None
        number, first, second, third = self._details.values[_DETAILS * at : _DETAILS * (at + 1)].tolist()
        phrase: Message = self.phrases[number]
        value = label(third) if "{value}" in phrase.template else ""
        return phrase.filled(first=first, second=second, third=third, sum=first + second, value=value)

    def closes_the_run(self, step: int) -> bool:
        """Whether this step has the latest caption, and that is `THE_END` or `SO_FAR`."""
        steps = self._steps.values
        if not len(steps) or steps[-1] != step:
            return False
        return self.phrases[int(self._details.values[-_DETAILS])].template in _CLOSING_TEMPLATES

    def texts(self, first_step: int, last_step: int, label: Callable[[int], str]) -> dict[int, str]:
        """The same for a range of steps, translated."""
        low, high = self._steps.values.searchsorted(np.array([first_step, last_step + 1], np.int32))
        details = self._details.values[_DETAILS * low : _DETAILS * high].reshape(-1, _DETAILS).T.tolist()
        formats = {number: self.phrases[number].formatter() for number in set(details[0])}
        steps = self._steps.values[low:high].tolist()
        texts: dict[int, str] = {}
        for step, number, first, second, third in zip(steps, *details, strict=True):
            value = label(third) if "{value}" in self.phrases[number].template else ""
            text = formats[number](first=first, second=second, third=third, sum=first + second, value=value)
            texts.setdefault(step, text)
        return texts
