"""The one reader of tables that are written in source code. The text is only scanned, never run.

`finding` finds the tables, `likeness` judges which of them could be a maze, and `cells` says where in
the text each cell is. Opening a file (`formats.literal`) and drawing on a program's own maze
(`programs.watching.editing`) both go through them.
"""
