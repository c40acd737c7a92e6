"""Pictures, animations and worksheets, painted by the same code as the canvas."""
