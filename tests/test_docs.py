"""The manual is true: each page is followed from top to bottom, in a copy of the checkout.

- In a `console` block, `mazegui ...`, `cat FILE` and `echo $?` are run. Output that is shown must match, with
  `...` for anything. A command that shows none must succeed.
- A block goes into the module or registry that the paragraph before it names.
- Any other `python` block is run, and must print the `text` block that follows it.
"""

import argparse
import doctest
import json
import os
import random
import re
import shlex
import shutil
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image
from support import cli, maze_from, python, random_maze

import mazegui
from mazegui.cli import COMMANDS, _parser
from mazegui.examples import first_example
from mazegui.formats import READERS, WRITERS
from mazegui.generators import GENERATORS, generate
from mazegui.navigators import NAVIGATORS
from mazegui.programs import scripts
from mazegui.programs.python.commands import COMMANDS as SCRIPT_COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
# Nobody is there to close the window, so its event loop makes one turn.
BRIEF_WINDOW = """
import runpy
from PySide6.QtWidgets import QApplication, QMessageBox

def one_turn(app):
    app.processEvents()
    assert not any(isinstance(each, QMessageBox) for each in app.topLevelWidgets())
    return 0

QApplication.exec = one_turn
runpy.run_module("mazegui", run_name="__main__")
"""


class Block(NamedTuple):
    language: str
    text: str
    before: str  # the prose since the last block
    after: str  # and up to the next

    @property
    def lead_in(self):
        return self.before.strip().split("\n\n")[-1]


def blocks(page, language=None):
    parts = FENCE.split(PAGES[page])
    found = [
        Block(parts[at], textwrap.dedent(parts[at + 1]), parts[at - 1], parts[at + 2])
        for at in range(1, len(parts), 3)
    ]
    return [block for block in found if language in (None, block.language)]


def format_shown(block):
    """The format whose section this block stands in, if it is a maze file."""
    found = re.search(r"^### .*\(`([\w-]+)`\)\n[^#]*\Z", block.before, re.M)
    return found and found[1]


SCRIPTS = [block.text for block in blocks("docs/scripts.md", "python")]
BACKTRACKING = next(source for source in SCRIPTS if "go_back()" in source)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The current folder holds the package, the resources and the files that the pages name."""
    for name in ("mazegui", "resources"):
        shutil.copytree(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for folder in ("mazes", "class"):
        Path(folder).mkdir()
    for name in ("first.maze", "dead-end.maze"):
        shutil.copy(Path("resources/examples", name), "mazes")
    for name in ("mine.py", "class/mine.py"):
        Path(name).write_text(BACKTRACKING, encoding="utf-8")
    walls = np.kron(generate("kruskal", 11, 11).grid, np.full((8, 8), 255)).astype(np.uint8)
    Image.fromarray(255 - walls).save("maze.png")
    Image.fromarray(walls).save("chalkboard.png")


def assert_shows(shown, output, what):
    matches = doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS)
    assert matches, f"{what}\nThe page shows:\n{shown}\nThe output is:\n{output}"


def start(words):
    settings = {}
    while "=" in words[0]:
        settings.update([words.pop(0).split("=", 1)])
    options = {"env": os.environ | settings, "encoding": "utf-8"}
    args = words[1:]
    if not args or (args[0] not in COMMANDS and not args[0].startswith("-")):
        return python("-c", BRIEF_WINDOW, *args, **options)
    return cli(*args, **options)


def type_in(session):
    status = None
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
        words = shlex.split(command.replace("\\\n", " "), comments=True)
        if words == ["echo", "$?"]:
            assert shown == f"{status}\n", session
        elif words[0] == "cat":
            assert_shows(shown, Path(words[1]).read_text(encoding="utf-8"), command)
        elif re.match(r"(\w+=\S* )*mazegui\b", command):
            done = start(words)
            status = done.returncode
            assert "Traceback" not in done.stderr, f"{command}\n{done.stderr}"
            assert status == 0 or (shown and status == 1) or shown.startswith("mazegui: "), done
            if shown:
                assert_shows(shown, done.stderr if status == 2 else done.stdout, command)


def register(entry, registry, path):
    """Put an entry before the first one of its kind."""
    text = path.read_text(encoding="utf-8")
    first = text.index(re.match(r'"|\w+\(', entry)[0], text.index(f"\n{registry} = "))
    path.write_text(text[:first] + entry + text[first:], encoding="utf-8")


def try_sample(page, block, following):
    if found := re.search(r"[Ww]rite `(mazegui/[\w/]+\.py)`", block.lead_in):
        Path(found[1]).write_text(block.text, encoding="utf-8")
    elif page in ("docs/scripts.md", "docs/watching.md") or re.search(
        r"(?<![.\w])move_forward\(", block.text
    ):
        Path("sample.py").write_text(block.text, encoding="utf-8")
        outcome = json.loads(cli("run", "--script", "sample.py", "--json").stdout)["outcome"]
        promised = (
            re.search(r"`(stopped|looping|reached)`", block.after) if page == "docs/scripts.md" else None
        )
        assert outcome == (promised[1] if promised else "reached"), block.text
    else:
        Path("sample.py").write_text(block.text, encoding="utf-8")
        done = python("sample.py", encoding="utf-8")
        assert done.returncode == 0, f"{block.text}\n{done.stderr}"
        if following and following.language == "text" and not block.after.strip():
            assert_shows(following.text, done.stdout, block.text)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)])
def test_the_commands_and_samples_work(page, checkout):
    found = blocks(page)
    for block, following in zip(found, [*found[1:], None], strict=True):
        if block.language == "console":
            type_in(block.text)
        elif registry := re.search(r"`([A-Z]+)` in `(mazegui/[\w/]+\.py)`", block.lead_in):
            register(block.text, registry[1], Path(registry[2]))
        elif block.language == "python" and not format_shown(block):
            try_sample(page, block, following)


def test_the_sample_of_each_format_opens_as_that_format(tmp_path):
    shown = {name: block.text for block in blocks("docs/formats.md") if (name := format_shown(block))}
    assert set(shown) == set(READERS) - {"npy", "maz", "picture", "exported-svg", "xlsx", "unsupported"}
    for name, text in (shown | {"small.map": shown["movingai"]}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    lines = cli("info", "--json", *shown, cwd=tmp_path).stdout.splitlines()
    assert [json.loads(line).get("format") for line in lines] == list(shown)


def test_the_scripts_do_what_the_tutorial_says():
    def play(source, maze=None):
        return mazegui.run(maze or first_example(), scripts.Script(source))

    assert play(SCRIPTS[0] + "move_forward()\n" * 2).ending.line == 5
    assert play(SCRIPTS[2]).path == mazegui.run(first_example()).path
    rng = random.Random(3)
    for maze in [maze_from("G.S.."), *(random_maze(rng) for _ in range(12))]:
        run = play(BACKTRACKING, maze)
        assert run.outcome == ("no-route" if run.shortest_moves is None else "reached")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_picture_resolves():
    links = [
        (ROOT / page, "".join(groups))
        for page, text in PAGES.items()
        for groups in re.findall(
            r'\]\(([^)\s]+)|(?:src|href)="([^"]+)|^\[.+\]: (\S+)', FENCE.sub("", text), re.M
        )
    ]
    assert links
    for page, link in links:
        if not re.match(r"\w+:", link):
            name, _, anchor = unquote(link).partition("#")
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}"


def test_the_manual_stays_short():
    assert sum(len(text.split()) for text in PAGES.values()) <= 21_000


def words_of(parser):
    for action in parser._actions:
        yield from action.option_strings
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield f"mazegui {name}"
                yield from words_of(command)


def test_the_command_line_page_names_every_subcommand_and_option_and_no_other():
    named = re.findall(r"(?<![\w-])--?[a-z][a-z-]*|(?<=^    )mazegui \w+", PAGES["docs/cli.md"], re.M)
    assert set(named) - {"-m"} == set(words_of(_parser()))  # -m is Python's


def test_the_tables_list_everything_that_is_registered():
    for name, navigator in NAVIGATORS.items():
        row = rf"`{name}` \|.*{re.escape(navigator.guarantee.english)}"
        assert re.search(row, PAGES["docs/navigators.md"])
    for name in GENERATORS:
        assert f"| `{name}` |" in PAGES["docs/generators.md"]
    for name in [*READERS, *WRITERS]:
        assert f"`{name}`" in PAGES["docs/formats.md"]
    for snippet, meaning in SCRIPT_COMMANDS:
        assert f"| `{snippet}` | {meaning.english} |" in PAGES["docs/scripts.md"]
