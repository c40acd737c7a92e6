"""Observes a Python program, by hooks in its syntax tree. It uses only the standard library."""
