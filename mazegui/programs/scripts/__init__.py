"""Users' Python scripts. The child process imports this, so nothing here may import numpy."""

from mazegui.programs.python.commands import COMMANDS
from mazegui.programs.python.source import read_source
from mazegui.programs.scripts.script import Script

__all__ = ["COMMANDS", "Script", "read_source"]
