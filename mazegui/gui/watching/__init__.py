"""What the window adds for an ordinary program: its own maze, and what was found in it."""
