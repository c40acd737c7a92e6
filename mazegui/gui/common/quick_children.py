"""Lets the window's child processes start as copies of loaded ones, where the system can fork."""

from mazegui.process.forking.keeping import keep_templates

# The window's jobs mostly need these. Nothing here may import Qt, which is not safe to use after a fork.
_HELPERS_MODULES = (
    "mazegui.formats.reading",
    "mazegui.generators",
    "mazegui.lab.compare",
    "mazegui.lab.counterexample",
    "mazegui.lessons.checking",
    "mazegui.programs.recording",
    "mazegui.programs.watching.giving",
    "mazegui.programs.watching.sequel",
    "mazegui.programs.watching.timeline",
)


def start_children_quickly() -> None:
    keep_templates(_HELPERS_MODULES)
