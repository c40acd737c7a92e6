"""Offers back the unsaved work that a crash left in the journal."""

import os
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from mazegui.gui.common import prompts
from mazegui.gui.documents.document import Document
from mazegui.gui.documents.journal import Entry
from mazegui.i18n import _


def offer_recovery(window: QWidget, documents: Sequence[Document]) -> bool:
    """Ask about the newest entry for each document in turn, and say whether there was any."""
    for number, document in enumerate(documents):
        entry = next(document.journal.abandoned(), None)
        if entry:
            _ask(window, documents[number:], entry)
            return True
    return False


def _ask(window: QWidget, documents: Sequence[Document], entry: Entry) -> None:
    def recover() -> None:
        with prompts.reporting(window, _("The work could not be recovered.")):
            documents[0].recover(entry)
            offer_recovery(window, documents[1:])

    def discard() -> None:
        entry.discard()
        if not os.path.lexists(entry.path):
            offer_recovery(window, documents)

    text = _("mazegui closed while {name} had unsaved changes.", name=entry.name)
    if entry.maybe_open:
        text = _("{name} has unsaved changes. It may still be open on another computer.", name=entry.name)
    detail = _("Cancel keeps them for later, under File > Recover unsaved work.")
    keep = _("Recover"), lambda: documents[0].guard(recover)
    prompts.ask(window, text, detail, keep, (_("Discard"), discard))
