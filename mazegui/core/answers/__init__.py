"""Checks a route that a program gave as its answer, and has the robot walk it."""
