"""Decides whether a worker is a new Python or a copy of a template."""

import atexit
import os
import sys
import threading
from typing import NamedTuple

from mazegui.process.child import Parent
from mazegui.process.forking import keeping
from mazegui.process.worker import Worker, WorkerDied, import_path

# Our own Python, or the C library under it, reads the variables that begin so only as it starts.
_READ_AT_THE_START = ("PYTHON", "LANG", "LC_", "LD_", "TZ", "HOME")


class _Kind(NamedTuple):
    """All that a copy takes from its template, and that a new Python would take from this process."""

    python: str | None
    modules: tuple[str, ...]
    folders: tuple[str, ...]
    variables: tuple[tuple[str, str], ...]


def _kind_of(python: str | None, modules: tuple[str, ...]) -> _Kind:
    variables = sorted(os.environ.items())
    if python:  # Its launcher or its start-up files may go by any variable, and by the working folder.
        working_folder = os.path.realpath("/proc/self/cwd")  # Unlike `getcwd`, this allows a deleted one.
        return _Kind(python, modules, (working_folder,), tuple(variables))
    read_early = tuple((name, value) for name, value in variables if name.startswith(_READ_AT_THE_START))
    return _Kind(python, modules, tuple(import_path()), read_early)


def start_helper() -> Worker:
    """A fresh worker for mazegui's own work, such as reading a picture."""
    modules = keeping.helpers_modules()
    return Worker() if modules is None else start_worker(None, modules)


if sys.platform == "linux":
    from mazegui.process.forking.template import ForkedWorker, Template

    _lock = threading.Lock()  # It guards the next two.
    _started_before: set[_Kind] = set()
    _templates: dict[_Kind, Template] = {}

    def start_worker(python: str | None, modules: tuple[str, ...]) -> Worker:
        """A fresh worker, for work that will import `modules` and that may be the first of many.

        A worker keeps templates, which end with it when its work is done. Any other process does so only if
        it has called `keep_templates`. It then never waits for one to load, and keeps none of another
        Python, whose packages may change meanwhile.
        """
        is_worker = hasattr(Parent, "current")
        if is_worker or (keeping.helpers_modules() is not None and python is None):
            kind = _kind_of(python, modules)
            template = _template_for(kind)
            if template and template.loaded.wait(None if is_worker else 0):
                try:
                    return ForkedWorker(template)
                except WorkerDied:  # The next worker gets a new template.
                    with _lock:
                        _templates.pop(kind, None)
        return Worker(python=python)

    def _template_for(kind: _Kind) -> Template | None:
        """One is started when it is asked for the second time, so a single run pays nothing for it."""
        with _lock:
            if kind in _started_before and kind not in _templates:
                _templates[kind] = Template(kind.python, kind.modules)
                atexit.register(_templates[kind].close)
            _started_before.add(kind)
            return _templates.get(kind)

    def template_ids() -> set[int]:
        """The processes that stay when no work is going on."""
        with _lock:
            return {template.pid for template in _templates.values()}

else:

    def start_worker(python: str | None, modules: tuple[str, ...]) -> Worker:
        """Windows cannot fork, and the libraries of macOS are not safe to use after a fork."""
        return Worker(python=python)

    def template_ids() -> set[int]:
        return set()
