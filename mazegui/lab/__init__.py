"""Many runs at once: comparing programs, and finding the maze that breaks one."""
