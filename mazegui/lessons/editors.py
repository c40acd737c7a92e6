"""The names of the editors in which a pupil can write a program."""

DRIVE = "drive"
BLOCKS = "blocks"
PYTHON = "python"
EDITORS = DRIVE, BLOCKS, PYTHON
