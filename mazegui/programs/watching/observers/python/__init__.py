"""Writes down what a running program does with its tables and cells. It makes no guesses."""
