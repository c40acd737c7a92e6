"""What a run does to files.

A run that nobody watches is guarded: it reads the real files, and writes into a scratch folder. This
is against accidents, and stops no program that sets out to get round it.

The guard has these known gaps:

- A compiled library, a command that the program starts and `io.FileIO` see the real files, and not the
  program's changes. So do the workers of a `multiprocessing` pool, unless they are forked.
- On Windows, on macOS and before Linux 5.13, the writes of such a library, command or worker reach the real
  files. So do those of a bot or a compiled program outside the copy of its folder.
- Later Linux refuses those writes. But a bot may use `~/.cache`, as compilers do, and a command such as
  `chmod` or `touch` can still change a real file's permissions and times.

These modules use `os.path`, since they are passed at each use of a file, and pathlib is slower.
"""
