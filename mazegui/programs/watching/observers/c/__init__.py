"""The observer for C. It rewrites a copy of the program, to be built with its run-time support.

Macros are expanded, the text is parsed with tree-sitter, and it is then copied with hooks in it. The hooks
use GNU statement expressions and the `cleanup` attribute, so Visual Studio's `cl` cannot build them. They
call the C99 in `runtime`, which knows a table by its address, and keeps a copy of it to see what `scanf` or
`memset` has changed.

A hand-made heap or sorted list is not followed, nor is a table with a third index or one of pointers to
cells. A route that a function returns in a struct or a list is read only if it is printed or marked.
"""

from collections.abc import Mapping

from mazegui.programs.watching.observers.c.rewriter import Rewriter
from mazegui.programs.watching.observers.rewritten import Rewritten


def rewrite(files: Mapping[str, bytes]) -> Rewritten:
    return Rewriter(files).rewritten()
