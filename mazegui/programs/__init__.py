"""Runs programs: in this process, or in a child that can be stopped at any moment."""
