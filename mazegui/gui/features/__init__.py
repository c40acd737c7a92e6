"""Groups of commands. Each adds its actions to the desk, and `menus` places them."""
