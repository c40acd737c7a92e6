"""Two to four navigators on the open maze, with one timeline and one zoom."""

import math
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QGridLayout, QMenu, QPushButton, QWidget

from mazegui.core.geometry import Cell
from mazegui.core.program import Program
from mazegui.gui.bots.saved_bots import available_programs, list_key
from mazegui.gui.canvas.keys import LegendKey, terrain_keys
from mazegui.gui.canvas.legend import Legend
from mazegui.gui.canvas.switches import SearchPart
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import button, column, cover, holder, label, row, tool_button
from mazegui.gui.comparing.run_pane import RunPane
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.exporting.exporter import PictureExporter
from mazegui.gui.exporting.slide import MOST_PANES
from mazegui.gui.presenting.presentation import Presentation
from mazegui.gui.running.commands import add_playback_actions
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.playback_bar import PlaybackBar
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message, _
from mazegui.lab.difference import first_difference
from mazegui.lab.inputs import script_files
from mazegui.navigators import NAVIGATORS

_FEWEST = 2


class SideBySide(QDialog):
    def __init__(
        self,
        window: QWidget,
        settings: Settings,
        document: MazeDocument,
        script: ScriptDocument,
        main: Controller,
    ) -> None:
        """It begins with the speed and the navigator of the `main` controller."""
        super().__init__(window, Qt.WindowType.Window)
        self._settings = settings
        self._document = document
        self._script = script
        self._programs: list[Program] = [script.as_navigator()] if script.program else []
        self._programs += available_programs(settings)
        self.panes: list[RunPane] = []
        self.controller = Controller(self, document)
        self.controller.set_speed(main.speed)
        self._seeking = False
        actions = Actions(self)
        self.commands = actions
        add_playback_actions(actions, self.controller)
        fit = actions.add("action_fit", Message("Fit the window"), self._fit, "Ctrl+0", icon="fit")

        self._more = button(Message("Add one"), self._add)
        self._fewer = button(Message("Remove one"), self._remove)
        self._verdict = label()
        self._grid = QGridLayout()
        self._verdict.setObjectName("difference")
        self._verdict.setMinimumWidth(1)
        self._grid.setSpacing(2)
        difference = button(Message("First difference"), self.seek_difference)
        scripts = button(Message("Scripts…"), self._load)
        self._playback = PlaybackBar(actions, self.controller)

        self._first_pane = RunPane(document.maze, None)
        # The panes share this legend. Only a watched program has one of its own.
        self.legend = Legend(self._first_pane.viewport)
        self.legend.switched.connect(self._show)
        body = holder(column(self._grid, self.legend, self._playback, spacing=0, grow=self._grid))
        bar = QWidget()
        presentation = Presentation(actions, self.controller, body, self._first_pane.viewport, [bar])
        presentation.changed.connect(self._playback.refresh)
        presentation.changed.connect(self._show)
        buttons = scripts, self._more, self._fewer, self._export_button()
        tools = tool_button(fit), tool_button(presentation.action)
        bar.setLayout(row(difference, self._verdict, *buttons, *tools, margin=6, grow=self._verdict))
        self.setLayout(column(bar, body, spacing=0, grow=body))
        self.setWindowTitle(_("Side by side"))
        cover(self, window)
        self._add(main.program)
        self._add()

        self.controller.moved.connect(self._show)
        self.controller.run_changed.connect(self._forget)
        self.controller.refused.connect(lambda reason: self._verdict.setText(str(reason)))
        document.replaced.connect(self._fit)
        document.route_searched.connect(self._show)
        script.program_changed.connect(self._follow_editor)
        self.finished.connect(self.controller.reset)
        self._show()
        self.panes[0].viewport.setFocus()

    def _export_button(self) -> QPushButton:
        exporter = PictureExporter(
            self,
            lambda notice: self._verdict.setText(str(notice.text)),
            self._document,
            self.controller,
            lambda: [pane.viewport.scene for pane in self.panes],
        )
        add = self.commands.add
        menu = QMenu(self)
        menu.addAction(add("copy_slide", Message("Copy as a picture"), exporter.copy, "Ctrl+C"))
        menu.addAction(add("export_slide", Message("Picture…"), exporter.ask))
        menu.addAction(add("export_slide_gif", Message("Animation…"), partial(exporter.ask, animated=True)))
        made = named(QPushButton(_("Export"), autoDefault=False), "export_menu")
        made.setMenu(menu)
        return made

    def _trace(self, cell: Cell | None) -> None:
        for pane in self.panes:
            pane.viewport.trace(cell)

    def _fit(self) -> None:
        self.panes[0].viewport.fit()

    def _follow_editor(self, script: Program) -> None:
        if script.name == self._programs[0].name:
            self._programs[0] = self._script.as_navigator()
            self._choose()

    def _add(self, program: Program | None = None) -> None:
        taken = [each.name for each in self.controller.programs] if self.panes else []
        program = program or next(each for name, each in NAVIGATORS.items() if name not in taken)
        pane = RunPane(self._document.maze, self.panes[0].viewport) if self.panes else self._first_pane
        pane.choice.addItems([str(each.title) for each in self._programs])
        keys = [*map(list_key, self._programs)]
        key = list_key(program)
        pane.choice.setCurrentIndex(keys.index(key) if key in keys else 0)
        pane.choice.currentIndexChanged.connect(self._choose)
        pane.viewport.view_changed.connect(self._show)
        pane.viewport.pointed.connect(self._trace)
        self.panes.append(pane)
        self._arrange()

    def _remove(self) -> None:
        pane = self.panes.pop()
        for part in (pane, pane.legend):
            self._grid.removeWidget(part)
            part.hide()
            part.deleteLater()
        self._arrange()

    def _arrange(self) -> None:
        """Every pane is the same size, since they share one view. Their legends lie in the rows between."""
        across = 2 if len(self.panes) == MOST_PANES else len(self.panes)
        for number, pane in enumerate(self.panes):
            line, place = divmod(number, across)
            ways = QBoxLayout.Direction  # Among three, the counts need a line of their own.
            pane.top.setDirection(ways.LeftToRight if across == _FEWEST else ways.TopToBottom)
            self._grid.addWidget(pane, 2 * line, place)
            self._grid.addWidget(pane.legend, 2 * line + 1, place, Qt.AlignmentFlag.AlignTop)
        for number in range(MOST_PANES):
            self._grid.setColumnStretch(number, 1 if number < across else 0)
            self._grid.setRowStretch(2 * number, 1 if number * across < len(self.panes) else 0)
        self._more.setEnabled(len(self.panes) < MOST_PANES)
        self._fewer.setEnabled(len(self.panes) > _FEWEST)
        self._choose()

    def _load(self) -> None:
        with prompts.reporting(self, _("The script was not opened.")):
            names = prompts.choose_scripts(self, self._settings.last_folder)
            scripts = [script for name in names for script in script_files(name)]
            first = len(self._programs)
            self._programs += scripts
            for pane in self.panes:
                pane.choice.addItems([script.name for script in scripts])
            for number, pane in zip(range(first, len(self._programs)), reversed(self.panes), strict=False):
                pane.choice.setCurrentIndex(number)

    def _choose(self) -> None:
        self.controller.set_program(*(self._programs[pane.choice.currentIndex()] for pane in self.panes))

    def _forget(self) -> None:
        self._seeking = False
        self._verdict.clear()

    def seek_difference(self) -> None:
        self.controller.seek(self.controller.step)
        self._seeking = bool(self.controller.live_runs)
        self._show()

    def _show(self) -> None:
        controller = self.controller
        keys: dict[str, LegendKey] = {}
        # The shared legend switches the parts of a search in the first pane, and the others follow that.
        hidden = self._first_pane.viewport.scene.hidden & set(SearchPart)
        for pane, program, live_run in zip_longest(self.panes, controller.programs, controller.live_runs):
            scene = pane.viewport.scene
            scene.maze = self._document.maze
            scene.hidden = (scene.hidden - set(SearchPart)) | hidden
            pane.show_run(live_run, program.description, controller.cursor)
            keys |= {key.text: key for key in pane.navigator_keys.of(program, scene)}
        terrain = terrain_keys() if self._document.maze.has_terrain else []
        self.legend.show_keys([*keys.values(), *terrain])
        if self._seeking:
            self._look_for_difference()

    def _look_for_difference(self) -> None:
        """A difference is the first only once every recording has got that far."""
        live_runs = self.controller.live_runs
        found = first_difference([live_run.run for live_run in live_runs])
        needed_steps = found[0] if found else math.inf
        if any(live_run.recording and live_run.run.steps < needed_steps for live_run in live_runs):
            return
        self._seeking = False
        if found:
            step, one, other = found
            self.controller.seek(step)
            names = {"one": one.program.title, "other": other.program.title}
            self._verdict.setText(_("{one} and {other} part ways at step {step:,}.", step=step, **names))
        else:
            self._verdict.setText(_("They do the same from start to end."))
