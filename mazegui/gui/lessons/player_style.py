"""The style sheet of a lesson's window."""

from mazegui.gui.common import theme


def player_style_sheet() -> str:
    colours = theme.current()
    own = f"""
    #lesson_bar {{ border-bottom: 1px solid {colours.border}; }}
    QSplitter::handle {{ background: {colours.border}; width: 1px; height: 1px; }}
    #task_mazes::tab {{ padding: 9px 16px; border: none; border-bottom: 3px solid transparent; }}
    #task_mazes::tab:selected {{ background: {colours.ground}; border-bottom-color: {colours.accent}; }}
    #task_mazes::tab:hover, #task_mazes::tab:focus {{ background: {colours.border}; }}
    """
    return theme.style_sheet(colours) + own
