"""Users' Python scripts. The child process imports this, so nothing here may import numpy."""

from mazegui.programs.scripts.script import Script

__all__ = ["Script"]
