"""Whether this process keeps templates for as long as it lasts. It imports nothing, so asking is free."""

_helpers_modules: tuple[str, ...] | None = None


def keep_templates(helpers_modules: tuple[str, ...]) -> None:
    """This is for a process that lasts, such as the window. Its helpers will find these modules loaded."""
    global _helpers_modules
    _helpers_modules = helpers_modules


def helpers_modules() -> tuple[str, ...] | None:
    """None if no templates are kept."""
    return _helpers_modules
