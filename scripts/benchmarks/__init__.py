"""One module for each group of rows. Each has `rows()`, which yields them as they are measured."""
