"""Works the lesson editor as a teacher does."""

from PySide6.QtWidgets import QMessageBox
from support import maze_from

from mazegui.lessons import lesson_file

CORRIDOR = maze_from("S...G")


class Teacher:
    def __init__(self, user):
        self.user, self.path = user, user.folder / "unit.lesson"
        user.will_pick(self.path)

    def begin(self):
        self.user.open(CORRIDOR)
        self.user.do("edit_lesson")
        self.type("lesson_title_field", "Unit one")
        self.type("task_title_field", "A long way")
        self.click("add_open_maze")
        return self

    @property
    def editor(self):
        return self.user.find("lesson_editor")

    @property
    def banner(self):
        return self.editor.banner.text.text()

    def click(self, *names):
        for name in names:
            assert self.user.find(name).isEnabled(), name
            self.user.find(name).click()

    def type(self, name, text):
        self.user.find(name).selectAll()
        self.user.qtbot.keyClicks(self.user.find(name), text)

    def items(self, name="draft_tasks"):
        listed = self.user.find(name)
        return [listed.item(at).text() for at in range(listed.count())]

    def add_task(self, title):
        self.click("add_task", "add_open_maze")
        self.type("task_title_field", title)

    def save(self):
        self.user.do("draft_save")
        assert not self.user.dialog(QMessageBox) and not self.editor.isWindowModified()
        return lesson_file.load(self.path)
