"""Works a lesson's window as a pupil does."""

from driver import LEFT, User

from mazegui.formats import native
from mazegui.lessons import lesson_file
from mazegui.lessons.lesson import Lesson, Rules, Task


def corridor(length):
    head = {"format": "mazegui", "version": 1, "walls": "block", "heading": "east"}
    return native.from_object(head | {"start": [0, 0], "goals": [[0, length]], "grid": ["." * (length + 1)]})


LOOP = "while not_done():\n    move_forward()\n"
RULES = Rules(max_statements=2, commands=("move_forward", "not_done"))
FAR = Task("far", "How far?", (corridor(2), corridor(5)), "Go **on**.", ("Loop.",), "pass\n", 2, RULES)
FREE = Task("free", "Anyhow", (corridor(3),))
LESSON = Lesson("Loops", (FAR, FREE), "loops")


class Pupil(User):
    def __init__(self, user):
        window = user.window.lessons.player
        user.qtbot.waitUntil(window.isVisible)
        self.window, self.qtbot, self.folder = window, user.qtbot, user.folder
        self._monkeypatch = user._monkeypatch
        self.canvas, self.controller = self.find("canvas"), window.bench.workspace.controller

    @property
    def maze(self):
        return self.canvas.scene.maze

    @property
    def banner(self):
        return self.window.bench.workspace.banner.text.text()

    @property
    def code(self):
        return self.find("editor").toPlainText()

    def says(self, name):
        return self.find(name).text()

    def write(self, source):
        self.find("editor").selectAll()
        self.find("editor").insertPlainText(source)

    def without_handing_in(self, *actions):
        """The last action leaves the pupil's work, and the offer of a hand-in is declined."""
        self.do(*actions)
        self.answer("Not now")

    def other_programs(self):
        """All that the list of kept programs shows."""
        if not self.find("kept").isVisible():
            return []
        self.find("kept").click()
        listed, sources = self.find("kept_programs"), []
        for row in range(listed.count()):
            listed.setCurrentRow(row)
            sources.append(self.find("kept_program").toPlainText())
        self.press("Cancel")
        return sources

    def check(self, source):
        self.write(source)
        self.qtbot.mouseClick(self.find("check"), LEFT)
        self.wait(lambda: self.says("task_result") != "Checking…")
        return self.says("task_result")


def give_name(user, name):
    user.find("pupil_name").setText(name)
    user.press("Begin")


def begin(user, name="Ada", lesson=LESSON):
    path = user.folder / "loops.lesson"
    path.write_bytes(lesson_file.write(lesson))
    assert user.window.open_file(path)
    give_name(user, name)
    return Pupil(user)
