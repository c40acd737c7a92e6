"""Wheels, swipes and pinches, as the events that Qt makes of them on each system."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from mazegui.gui.canvas import touchpad

AT = QPointF(120, 70)
NO_KEYS, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
Phase, Gesture = Qt.ScrollPhase, Qt.NativeGestureType


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(touchpad, "WINDOWS", True)


@pytest.fixture
def elsewhere(monkeypatch):
    monkeypatch.setattr(touchpad, "WINDOWS", False)


@pytest.fixture
def pad(qapp):
    finger, position = QPointingDevice.PointerType.Finger, QInputDevice.Capability.Position
    return QPointingDevice("pad", 7, QInputDevice.DeviceType.TouchPad, finger, position, 2, 0)


def scroll(canvas, angle, pixels=(0, 0), *, keys=NO_KEYS, phase=Phase.NoScrollPhase, device=None, ms=1000):
    """Return the zoom, and how far the place under the pointer moved right and down."""
    view = canvas.view
    scale, (row, col) = view.scale, view.units(AT)
    source = Qt.MouseEventSource.MouseEventNotSynthesized, device or QPointingDevice.primaryPointingDevice()
    turn = QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, keys
    event = QWheelEvent(AT, canvas.mapToGlobal(AT), *turn, phase, False, *source)
    event.setTimestamp(ms)
    QApplication.sendEvent(canvas, event)
    moved = view.x + col * view.scale - AT.x(), view.y + row * view.scale - AT.y()
    return pytest.approx((view.scale / scale, *moved), abs=1e-6)


def test_two_fingers_pan_on_windows_even_through_a_whole_notch(user, windows):
    for ms, angle in enumerate([(0, -7), (0, -120), (30, 0), (0, 45)]):
        assert scroll(user.canvas, angle, ms=1000 + 200 * ms) == (1, *angle)
    assert scroll(user.canvas, (0, 120), ms=3000) == (1.25, 0, 0)


@pytest.mark.parametrize("angle", [120, -240, 30, 15])
def test_a_wheel_zooms_on_windows(user, windows, angle):
    assert scroll(user.canvas, (0, angle)) == (1.25 ** (angle / 120), 0, 0)


def test_a_pinch_zooms_on_windows_just_after_a_swipe(user, windows):
    scroll(user.canvas, (0, 7))
    assert scroll(user.canvas, (0, 7), keys=CTRL) == (1.25 ** (7 / 120), 0, 0)


def test_elsewhere_the_event_says_whether_it_is_fingers(user, elsewhere, pad):
    canvas = user.canvas
    assert scroll(canvas, (0, 0), phase=Phase.ScrollBegin, device=pad) == (1, 0, 0) and canvas.view.fitted
    assert scroll(canvas, (6, 16), (3, 8), device=pad) == (1, 3, 8)
    assert scroll(canvas, (6, 16), (3, 8), phase=Phase.ScrollUpdate) == (1, 3, 8)
    assert scroll(canvas, (0, 120), (0, 60), keys=CTRL, device=pad) == (1.25, 0, 0)
    assert scroll(canvas, (0, -120), device=pad) == (0.8, 0, 0)
    assert scroll(canvas, (0, 120), (0, 2)) == (1.25, 0, 0)
    assert scroll(canvas, (0, 8)) == (1.25 ** (8 / 120), 0, 0)


def main_canvas(user):
    return user.canvas


def second_pane(user):
    user.do("side_by_side")
    return user.dialog().panes[1].viewport


def lesson_canvas(user):
    user.do("course")
    user.find("pupil_name").setText("Ada")
    user.press("Begin")
    return user.window.lessons.player.bench.workspace.canvas


@pytest.mark.parametrize("show", [main_canvas, second_pane, lesson_canvas])
def test_a_pinch_zooms_about_the_pointer(user, pad, show):
    canvas = show(user)
    QApplication.processEvents()
    canvas.fit()
    at, view = QPointF(canvas.rect().center()) - QPointF(30, 20), canvas.view
    scale, place = view.scale, view.units(at)
    in_window = canvas.mapTo(canvas.window(), at)
    for kind, value in [
        (Gesture.BeginNativeGesture, 0),
        (Gesture.ZoomNativeGesture, -0.5),
        (Gesture.RotateNativeGesture, 30),
        (Gesture.ZoomNativeGesture, 0.2),
        (Gesture.EndNativeGesture, 0),
    ]:
        places = in_window, in_window, canvas.mapToGlobal(at)
        QApplication.sendEvent(canvas, QNativeGestureEvent(kind, pad, 2, *places, value, QPointF()))
    assert view.scale == pytest.approx(0.6 * scale) and view.units(at) == pytest.approx(place)
