"""Reads the maze that a program has written in its text, and edits it there. No code is run."""

from mazegui.programs.watching.editing.matching import guess, match
from mazegui.programs.watching.editing.program_text import TableId
from mazegui.programs.watching.editing.written_maze import WrittenMaze, read

__all__ = ["TableId", "WrittenMaze", "guess", "match", "read"]
