"""The observer for C++. It builds on that for C, and leaves to templates what only the compiler knows.

A table that is passed by value is shown as its original. A table in one flat vector, or behind a class's own
`[]`, is not seen. Two stacks that each hold half of a cell get no layer.
"""

from collections.abc import Mapping

from mazegui.programs.watching.observers.cpp.rewriter import CppRewriter
from mazegui.programs.watching.observers.rewritten import Rewritten


def rewrite(files: Mapping[str, bytes]) -> Rewritten:
    return CppRewriter(files).rewritten()
