"""A program's calls and variables at any step or line.

`python.inspector` keeps them in the child process, and `debugger` answers questions about them in the parent.
"""
