"""Records a program's facts, and what they show, as the steps and marks of a run."""

from mazegui.programs.watching.timeline.builder import record_timeline

__all__ = ["record_timeline"]
