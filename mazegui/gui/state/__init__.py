"""What the window is working on: the open maze, and the run."""
