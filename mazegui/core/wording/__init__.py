"""Puts cells and mazes into words for the reader."""
