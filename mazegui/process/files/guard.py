"""Guards the real files from the Python program that this process is about to run.

Its calls are redirected to a `WriteLayer`. A change that gets past that is refused: by an audit hook on every
system, and on Linux also by the kernel.
"""

import errno
import os
import sys
from collections.abc import Callable

from mazegui.i18n import _
from mazegui.process.files import landlock
from mazegui.process.files.changes import CHANGING_EVENTS, changed_paths, is_file_name
from mazegui.process.files.importing import OverlayFinder
from mazegui.process.files.originals import Originals
from mazegui.process.files.overlay import WriteLayer
from mazegui.process.files.redirecting import Redirection, this_thread
from mazegui.process.files.scratch import is_within, make_private, own_folder

_EVENTS = CHANGING_EVENTS | {"import"}


def temporary_variables() -> dict[str, str]:
    """The environment that sends temporary files to the scratch folder."""
    folder = os.path.join(own_folder(), "temp")
    make_private(folder)
    return dict.fromkeys(("TMPDIR", "TEMP", "TMP"), folder)


def guard_python(originals: Originals | None, on_lost_file: Callable[[], object]) -> None:
    """With `originals`, the program finds the files as an earlier run found them.

    If it reads one that has changed and of which no original was kept, `on_lost_file` is called.
    """
    scratch = own_folder()
    os.environ.update(temporary_variables())
    overlay = WriteLayer(scratch, originals)
    redirection = Redirection(overlay)

    def check(event: str, arguments: tuple[object, ...]) -> None:
        """This looks at the real disk, and not through the overlay."""
        changed = changed_paths(event, arguments)
        if not all(is_within(path, scratch) for path in changed):
            raise PermissionError(errno.EACCES, _("This run may not change real files"), arguments[0])
        if originals and event == "open" and not changed and is_file_name(arguments[0]):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            is_ours = is_within(path, scratch) or path.endswith(".pyc")
            if not is_ours and originals.is_lost(path):
                on_lost_file()

    def hook(event: str, arguments: tuple[object, ...]) -> None:
        if event not in _EVENTS:
            return
        if event == "import":
            redirection.before_import(str(arguments[0]))
        elif event == "open" and arguments[0] == this_thread.opening:
            this_thread.opening = None
        else:
            was_in_overlay = this_thread.in_overlay
            this_thread.in_overlay = True
            try:
                check(event, arguments)
            finally:
                this_thread.in_overlay = was_in_overlay

    landlock.write_only_in([scratch])
    redirection.install()
    OverlayFinder(overlay).install()
    sys.addaudithook(hook)
