"""Users' Python scripts. The child process imports this, so nothing here may import numpy."""

from mazegui.programs.scripts.commands import COMMANDS
from mazegui.programs.scripts.script import Script
from mazegui.programs.scripts.source import read_source

__all__ = ["COMMANDS", "Script", "read_source"]
