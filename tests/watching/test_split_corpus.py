"""Each program of the corpus is split into two files, and as much is said of it as of the whole."""

import ast
from functools import cache

import pytest
from projects import watch_project
from watching import corpus
from watching.in_process import understood

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def _names(nodes, context):
    found = [each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)]
    return {each.id for each in found if isinstance(each.ctx, context)}


def _text(statements):
    return "\n".join(map(ast.unparse, statements)) + "\n"


def split(source):
    """The module gets the functions and all above them or, if they need what follows, only the maze."""
    body = ast.parse(source).body
    cut = max((at + 1 for at, node in enumerate(body) if isinstance(node, DEFINITIONS)), default=0)
    has_global = any(isinstance(each, ast.Global) for node in body for each in ast.walk(node))
    parameters = {each.arg for node in body for each in ast.walk(node) if isinstance(each, ast.arg)}
    needed = _names(body[:cut], ast.Load) - _names(body[:cut], ast.Store) - parameters
    if not cut or has_global or needed & _names(body[cut:], ast.Store):
        cut = next(at + 1 for at, node in enumerate(body) if isinstance(node, ast.Assign))
    return {"main.py": "from part import *\n" + _text(body[cut:]), "part.py": _text(body[:cut])}


@cache
def _first_of_each_style():
    """The styles take turns at being unfaulted and faulty."""
    by_style = {}
    for case in corpus.cases(3):
        by_style.setdefault(case.name.partition("/")[0], []).append(case)
    return {name: cases[-(turn % 2)] for turn, (name, cases) in enumerate(by_style.items())}


@pytest.mark.parametrize("style", [style.name for style in corpus.STYLES])
def test_two_files_are_understood_as_one_is(style, tmp_path):
    case = _first_of_each_style()[style]
    run = watch_project(tmp_path, split(case.source))
    assert run.output == case.output and list(run.modules) == ["part.py"]
    found = run.findings
    assert corpus.untruths(case, found) == []
    whole = understood(case.source).findings
    for field in ("verdict", "grid", "start", "goals", "route", "shortest_moves"):
        assert getattr(found, field) == getattr(whole, field), field
