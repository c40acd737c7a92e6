"""Reads the maze that a program has written in its text, and edits it there. No code is run.

`match` starts from the lines that a run showed, and `preview` from the text alone.
"""

from mazegui.programs.watching.editing.matching import match
from mazegui.programs.watching.editing.previewing import preview
from mazegui.programs.watching.editing.written_maze import WrittenMaze, read

__all__ = ["WrittenMaze", "match", "preview", "read"]
