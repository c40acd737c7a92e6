"""The monkey works each feature in turn, and every kind of window belongs to some feature."""

import importlib
import pkgutil

import monkey_features as features
import pytest
from monkey import MOVES, SEED, Monkey
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget
from shiboken6 import isValid
from support import child_processes

from mazegui import gui, i18n
from mazegui.gui.common.background import Job
from mazegui.gui.documents.document import Document

# Each has the controls that the monkey must use, and the classes of the windows in which it must use some.
QUICK = {
    features.watched_program: {"program_found", "program_more", "canvas", "MainWindow"},
    features.debugger: {"action_line", "variables", "gutter", "variables_switch", "step_log", "moves_only"},
    features.terrain: {"cost_9", "tool_fill", "canvas"},
    features.drive: {"drive_move_forward", "take_back"},
    features.blocks: {"blocks", "add_if"},
    features.lesson_player: {"check", "tasks", "canvas", "Player"},
    features.lesson_editor: {"add_task", "draft_mazes", "draft_try", "EditorWindow"},
    features.class_list: {"class_list", "ClassWindow"},
    features.replay: {"replay_remark_comment", "timeline", "Replay"},
    features.import_text: {"import_text", "ImportScreen"},
    features.side_by_side: {"timeline", "play", "export_menu", "SideBySide"},
}
# These get fewer moves, since they have few controls, or most moves in them start a child process.
BRIEF = {
    features.compiled_program: {"program_more", "canvas", "gutter"},
    features.other_languages: {"program_more", "play"},
    features.compiler_choice: {"compilers", "CompilerDialog"},
    features.python_choice: {"pythons", "PythonDialog"},
    features.several_files: {"file_tabs", "module"},
    features.input_prompt: {"input_line", "end_input", "start_afresh"},
    features.why: {"Why?"},
    features.cell_card: {"cell_history", "cell_close"},
    features.breaking: {"Draw it into my program"},
    features.lookalikes: {"replace_lookalikes", "editor"},
    features.find_bar: {"find_next", "replace_all"},
    features.pupils_name: {"pupil_name", "resume"},
    features.hand_in: {"kept_programs", "action_hand_in"},
    features.task_hints: {"add_hint", "hint_field_1", "remove_hint_1"},
    features.task_rules: {"has_max_visits", "stop_on_goal", "choose_fresh_mazes", "GenerateDialog"},
    features.task_offers: {"offer_tab_blocks", "offer_block_if", "offer_coordinates"},
    features.task_solution: {"task_solution"},
    features.overrides_and_feedback: {"remark_overrides", "remark_comment", "Feedback…"},
    features.roster: {"roster_text", "From CSV or Excel…", "RosterDialog"},
    features.marked_tasks: {"marked_tasks", "TasksDialog"},
    features.assigning: {"owner_0", "AssignDialog"},
    features.worksheet: {"sheet_parts", "sheet_answers", "Save as PDF…", "WorksheetDialog"},
    features.import_picture: {"import_picture"},
    features.slide_export: {"picture_size", "Save…"},
    features.animation_export: {"picture_size", "picture_speed", "Save…"},
    features.compare: {"mazes", "programs", "CompareWindow"},
    features.bots: {"bots", "bot_name", "BotsDialog"},
    features.examples: {"gallery", "example_kinds", "ExamplesDialog"},
    features.manual: {"manual_contents", "manual_search", "Manual"},
}
FEATURES = QUICK | BRIEF


def last_subclasses(kind):
    """The product's classes that derive from this one, and have no subclass of their own."""
    for each in kind.__subclasses__():
        below = list(last_subclasses(each))
        yield from below
        if not below and each.__module__.startswith("mazegui."):
            yield each.__name__


def test_every_kind_of_window_belongs_to_a_feature():
    for module in pkgutil.walk_packages(gui.__path__, "mazegui.gui."):
        importlib.import_module(module.name)
    windows = {*last_subclasses(QDialog), *last_subclasses(QMainWindow)}
    # The monkey cancels a progress dialog or waits for it, in `start_or_cancel`.
    assert windows.difference(*FEATURES.values()) == {"ProgressDialog"}


@pytest.mark.parametrize("feature", FEATURES)
def test_a_monkey_works_a_feature(launch, monkeypatch, feature):
    """Now and then it uses the rest of the window too. If that takes it away, it is brought back."""
    processes, user = child_processes(), launch()
    monkey, parts = Monkey(user, SEED + 5, monkeypatch), []
    monkey.wanted = FEATURES[feature]

    def in_feature():
        if not (parts and isValid(parts[0]) and parts[0].isVisible()):
            monkey.close_dialogs()
            if i18n.language() != i18n.ENGLISH:  # A control with no name is known by its English text.
                user.do("language_en")
            with monkeypatch.context() as patch:
                patch.setattr(Document, "guard", lambda _document, then: then())
                patch.setattr(Job, "start", lambda *call: monkey.start_job(*call))
                parts[:] = feature(user, monkey)
        elif (
            monkey.rng.random() < 0.3
            and (sheet := parts[0].findChild(QWidget, "blocks"))
            and sheet.isVisible()
        ):
            monkey.move_block(sheet)
        else:
            monkey.work(monkey.rng.choice(parts))

    def elsewhere():
        if monkey.player:
            monkey.shortcut(monkey.player)
        else:
            monkey.rng.choice([monkey.transport, monkey.command, monkey.mouse])()

    least = MOVES // (4 if feature in QUICK else 20)
    for move in range(least + 500):
        monkey.move(*[in_feature] * 5, elsewhere)
        if move >= least and monkey.wanted <= set(monkey.used):
            break
    assert not monkey.wanted - set(monkey.used)
    monkey.close_dialogs()
    user.window.closing.emit()
    user.wait(lambda: child_processes() <= processes)
