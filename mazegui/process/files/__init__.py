"""What a run does to files.

A run that nobody watches is guarded: it reads the real files, and writes into a scratch folder. This
is against accidents, and stops no program that sets out to get round it.

These modules use `os.path`, since they are passed at each use of a file, and pathlib is slower.
"""
