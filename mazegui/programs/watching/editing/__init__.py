"""Reads the maze that a program has written in its text, and edits it there. No code is run."""

from mazegui.programs.watching.editing.written_maze import Key, WrittenMaze, guess, match, read

__all__ = ["Key", "WrittenMaze", "guess", "match", "read"]
