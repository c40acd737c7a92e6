"""Dialogs. Each is made when it is asked for."""
