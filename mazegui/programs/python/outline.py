"""What can be told from a script's text, without running it."""

import ast

from mazegui.programs.python.commands import NAMES, STEPPING
from mazegui.programs.python.dialects import recognise, reeborg
from mazegui.silenced_warnings import without_warnings

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_MOVE = "move_forward"
_MOVES = {_MOVE, "go_back", "walk_to"}
_MOVES_OF_DIALECTS = {"move", "moveForward", "moveBackward"}


class Outline:
    def __init__(self, source: str, filename: str = "<script>") -> None:
        self.source = source.removeprefix("\ufeff")
        with without_warnings():
            self.tree = reeborg.parse(self.source, filename)
        self.filename = filename
        self.nodes = list(ast.walk(self.tree))
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        self._methods = {item for node in self.nodes if isinstance(node, ast.ClassDef) for item in node.body}
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self._bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self._bound |= {function.name for function in self.functions if function not in self._methods}
        self._bound |= {node.arg for node in self.nodes if isinstance(node, ast.arg)}
        self.free_names = {name.id for name in names} - self._bound
        self.dialects = recognise(self.nodes, self.free_names)
        self.navigate = next(
            (f for f in self.functions if f.name == "navigate" and f in self.tree.body), None
        )

    def imports(self, module: str) -> bool:
        return any(
            (node.name if isinstance(node, ast.alias) else node.module or "").partition(".")[0] == module
            for node in self.nodes
            if isinstance(node, ast.alias | ast.ImportFrom)
        )

    @property
    def uses_dialect(self) -> bool:
        """It drives our robot with another robot's words."""
        return bool(self.dialects)

    @property
    def stops_at_goal(self) -> bool:
        """Our robot stops at its first goal. Reeborg, Karel and Blockly's go on to the program's end.

        A script that borrows a word or a `repeat` loop, but moves only with our commands, is one of ours.
        """
        if not self.uses_dialect:
            return not self._only_turns_left
        return bool(self.free_names & _MOVES) and not self.free_names & _MOVES_OF_DIALECTS

    @property
    def _only_turns_left(self) -> bool:
        """`turn_left` is Reeborg's and Karel's word too, and many of their worlds begin on the goal."""
        has_imports = any(isinstance(node, ast.alias) for node in self.nodes)
        ours = self.free_names & {*NAMES, "robot", "maze"}
        return ours == {"turn_left"} and not self.navigate and not has_imports

    @property
    def _takes_robot(self) -> bool:
        return bool(self.navigate and (self.navigate.args.args or self.navigate.args.posonlyargs))

    def _calls_of(self, function: ast.FunctionDef | None, name: str) -> list[ast.Call]:
        """Where the script calls a function itself, other than by recursion."""
        inside = set(ast.walk(function)) if function else set()
        calls = (node for node in self.nodes if isinstance(node, ast.Call) and node not in inside)
        return [call for call in calls if _is_name(call.func, name)]

    @property
    def navigate_calls(self) -> list[ast.Call]:
        return self._calls_of(self.navigate, "navigate")

    @property
    def _knows_our_robot(self) -> bool:
        # After `from turtle import *`, a name such as `heading` is not ours.
        starred = any(isinstance(node, ast.alias) and node.name == "*" for node in self.nodes)
        ours = self.free_names & (STEPPING if starred else {*NAMES, "robot"})
        called_by_us = self.navigate and (not self.navigate_calls or self.hands_on_our_robot)
        return bool(ours or called_by_us or self.uses_dialect or self.imports("mazegui"))

    @property
    def solve(self) -> ast.FunctionDef | None:
        """Its `solve(maze, start, goal)`, if that is how it finds its way."""
        for function in (each for each in self.functions if each.name == "solve" and each in self.tree.body):
            taken, optional = len(function.args.args), len(function.args.defaults)
            if taken - optional <= 3 <= taken and not self._knows_our_robot:
                return function
        return None

    @property
    def wants_our_maze(self) -> bool:
        """It drives our robot, or has a `solve` that it leaves for us to call."""
        if self.own_robot_line is not None:
            return False
        return self._knows_our_robot or bool(self.solve and not self._calls_of(self.solve, "solve"))

    @property
    def is_ordinary(self) -> bool:
        """It has a maze of its own to search, and does not wait to be given ours."""
        if self.own_robot_line is not None:
            return True
        if self.wants_our_maze:
            return False
        draws = any(map(self.imports, ("tkinter", "turtle", "pygame")))
        return draws or any(isinstance(node, ast.Subscript) for node in self.nodes)

    @property
    def hands_on_our_robot(self) -> bool:
        """It calls `navigate()`, or `navigate(robot)` with no robot of its own."""
        made = any(
            isinstance(n, ast.Name) and n.id == "robot" and type(n.ctx) is ast.Store for n in self.nodes
        )
        return any(
            not call.args or (_is_name(call.args[0], "robot") and not made) for call in self.navigate_calls
        )

    @property
    def is_main(self) -> bool:
        """Should a main guard run? Not beside `navigate(robot)`, where it is for use outside mazegui."""
        bare = bool(self.free_names & STEPPING) or self.uses_dialect
        return not self._takes_robot or bare or self.hands_on_our_robot

    @property
    def own_robot_line(self) -> int | None:
        """Where it defines a `move_forward`, if it also has no way to move our robot."""
        own = [function for function in self.functions if function.name == _MOVE]
        if not own or self.free_names & _MOVES or self.uses_dialect:
            return None
        if any(isinstance(node, ast.Attribute) and node.attr in _MOVES for node in self.nodes) and (
            self._takes_robot or "robot" in self.free_names or self._methods.isdisjoint(own)
        ):
            return None
        # A wrapper keeps ours under another name, before it takes the name for itself.
        before = [s for s in self.tree.body if s.lineno < own[0].lineno and isinstance(s, ast.Assign)]
        if any(_is_name(node, _MOVE) for kept in (*before, own[0].args) for node in ast.walk(kept)):
            return None
        return own[0].lineno

    @property
    def uncalled_commands(self) -> list[ast.Name]:
        """Commands with no brackets, as a statement or a test. Python takes these without a word."""
        found: list[ast.expr] = []
        for node in self.nodes:
            if isinstance(node, ast.Expr):
                found.append(node.value)
            elif isinstance(node, ast.If | ast.While):
                found.append(node.test)
            elif isinstance(node, ast.BoolOp):
                found += node.values
            elif isinstance(node, ast.UnaryOp):
                found.append(node.operand)
        ours = self.free_names & set(NAMES).union(*(dialect.commands for dialect in self.dialects))
        return sorted((n for n in found if isinstance(n, ast.Name) and n.id in ours), key=lambda n: n.lineno)


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name
