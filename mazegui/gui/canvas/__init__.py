"""Draws a maze and a run, on the screen or on any other paint device."""
