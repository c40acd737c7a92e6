"""A click in a program's own window starts a search, whose steps appear in ours while the program goes on."""

import pytest
from support import child_processes
from watched import BFS, GOAL, MAZE

from mazegui.programs.python import inspector
from mazegui.programs.python import program as python_program

# The test stands for the person: each file that it makes becomes an event in the library's own queue.
HAND = """
import os
print("process", os.getpid())
done = set()
def is_asked(name):
    if name not in done and os.path.exists(os.path.join(FOLDER, f"{name}-{os.getpid()}")):
        done.add(name)
        return True
"""
PYGAME = """
import pygame
pygame.init()
screen = pygame.display.set_mode((70, 50))
clock = pygame.time.Clock()
while True:
    if is_asked("click"):
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(55, 35)))
    if is_asked("close"):
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            raise SystemExit
        if event.type == pygame.MOUSEBUTTONDOWN:
            print(search(maze, (1, 1), (event.pos[1] // 10, event.pos[0] // 10)))
    for row in range(5):
        for col in range(7):
            screen.fill("black" if maze[row][col] else "white", (10 * col, 10 * row, 10, 10))
    pygame.display.flip()
    clock.tick(60)
"""
TK = """
import tkinter
root = tkinter.Tk()
root.bind("<Button-1>", lambda event: print(search(maze, (1, 1), (event.y // 10, event.x // 10))))
def follow_the_hand():
    root.after(20, follow_the_hand)
    if is_asked("click"):
        root.event_generate("<Button-1>", x=55, y=35)
    if is_asked("close"):
        root.destroy()
root.after(20, follow_the_hand)
root.mainloop()
"""


@pytest.fixture(params=["pygame", "tkinter"])
def source(request, user, monkeypatch):
    pytest.importorskip(request.param)
    if request.param == "pygame":
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    else:
        request.getfixturevalue("display")
    hand = HAND.replace("FOLDER", repr(str(user.folder)))
    return MAZE + BFS + hand + (PYGAME if request.param == "pygame" else TK)


def open_its_window(user, source):
    user.window.script.paste(source)
    user.do("to_end")
    user.wait(lambda: "its own window" in user.banner)


def ask(user, event):
    """Like a real event, it reaches only this process, and not a second run."""
    process = user.controller.run.output.split()[1]
    (user.folder / f"{event}-{process}").touch()


def click_in_it(user):
    ask(user, "click")
    user.wait(lambda: str(GOAL) in user.controller.run.output)


def test_the_search_appears_after_a_click_and_is_judged_on_closing(user, source):
    open_its_window(user, source)
    controller = user.controller
    assert controller.steps <= 2
    click_in_it(user)
    assert any(what == f"queue gave up {GOAL}" for _step, what, _why in user.log)
    assert controller.recording and controller.run.rightness == "unjudged"
    ask(user, "close")
    user.wait(lambda: controller.at_end)
    assert controller.run.rightness == "right"


def test_waiting_for_a_click_counts_against_no_limit(user, source, monkeypatch):
    monkeypatch.setattr(python_program, "_PATIENCE", python_program.Patience(computing=5, waiting=1))
    open_its_window(user, source)
    user.qtbot.wait(2000)
    click_in_it(user)
    assert user.controller.recording


@pytest.mark.parametrize("how", ["stop", "close"])
def test_it_is_ended_with_its_run(user, source, how):
    before = child_processes()
    open_its_window(user, source)
    click_in_it(user)
    run = user.controller.run
    steps = run.steps
    assert child_processes() - before
    if how == "stop":
        user.do("stop")
    else:
        user.window.script.origin.saved = source
        user.window.close()
    user.wait(lambda: not child_processes() - before and run.ending)
    assert (run.outcome, run.steps) == ("stopped", steps)


def test_a_breakpoint_pauses_in_the_search_that_a_click_began(user, source):
    source = f"for _n in range({inspector.MOST_MOMENTS}):\n    pass\n" + source
    line = source.splitlines().index("                queue.append((nr, nc))") + 1
    user.window.script.paste(source)
    user.window.script.editor.set_breakpoints([line])
    controller = user.controller
    user.do("play")
    user.wait(lambda: "its own window" in user.banner and not controller.lines.searching)
    click_in_it(user)
    user.wait(lambda: not controller.playing)
    # A click cannot be repeated, so the breakpoint is then found by the steps that its line made.
    assert "variables are not known" in user.banner
    user.do("play")
    user.wait(lambda: not controller.playing)
    assert controller.marked_line[0].line == line
