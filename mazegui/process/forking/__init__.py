"""Starts a worker as a copy of a *template*: a child that has loaded our modules, and runs no program itself.

A new Python needs about 0.1 s to load them, which is most of a run on a small maze. Each copy is still a
process of its own, with its own group and scratch folder, so nothing that it does reaches the next.

`starting` is the way in, and `keeping` lets the window have templates.
`template` is the parent's end, and `copying` the template's.
"""
