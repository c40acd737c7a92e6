"""The layout of a log of facts. `docs/facts.md` has an example.

A log is a row of records. Each is eight 32-bit numbers, with the low byte first:

    kind, site, subject, shape, and four numbers whose meaning depends on the kind

A fact with more to say goes on in records of the kind MORE, which each hold seven more numbers or 28 bytes.
A fact's *time* is the position of its first record in the log.

A site, a subject, a shape or a text is defined once, before it is used, and is then known by its number. All
of a program's files share one log. Nothing in it is particular to Python: a record is a C struct, and the
JSON can be written with `printf`. A value is one number for each field of its shape.

The JSON of each kind is like this:

    SITE     {"file": "maze.py", "line": 2, "name": "maze"}, with any other fields of `log.CodeSite`.
             With "like": 7, it takes from site 7 whatever it does not say itself.
    SUBJECT  "maze"
    SHAPE    [["0", "int"], ["1.0", "int"], ["1.1", "int"]], for `(cost, (row, col))`
    ROWS     [[0, 1, 0], [0, 0, 0]], or only {"size": [height, width]} if the table is too large
    LISTED   {"cells": [[0, 1], [0, 2]]}. "neighbours" has those of each cell, if it is a dict of them.
             "size" is that to which the program's tests keep a cell, and "x_first" is true if its pairs are
             called (x, y). A collection of pairs of neighbours has "pairs" in place of "cells", and no READ.

A table's cells may be objects, dicts, lists or sets. Each attribute or key is then a table of its own, with a
name such as `grid.visited`. A position, or a size that all the cells share, has no table. A small collection
in a cell is one WORD, such as `{'top': True}`, and a change within it is a WRITE of the new word. In a
RESULT, a cell object is a pair. A few objects that many cells share are symbols instead, and in ROWS each is
a JSON object of its attributes.

An observer runs in the user's own Python, so this module imports only the standard library.
"""

from struct import Struct

RECORD = Struct("<8i")
NUMBERS_IN_FIRST = 4
NUMBERS_IN_MORE = 7
BYTES_IN_MORE = 28

END = 0  # A new file is full of zeros, so the log ends at the first record that was never written.
MORE = 1

# Each of these kinds is followed by bytes, and its first number is their length. All but OUTPUT hold JSON.
SITE = 2  # It defines the site of that number: a place in the program's text.
SUBJECT = 3  # It defines the subject of that number, by giving the name of a table, variable or function.
SHAPE = 4  # It defines the shape of that number: the path and the type of each field of a value.
TEXT = 5  # It defines the text whose number is in the place of the subject.
ROWS = 6  # All that a table holds at this time.
OUTPUT = 7  # What the program wrote, in UTF-8. The subject is STDOUT or STDERR.
RESULT = 8  # A value that a call handed back. The second number is the time at which the call began.
SHOWN = 9  # A list that was given to `print`, or left in a global variable at the end.
FAILURE = 10  # The name of the error that ended the program.

# In these, the first two numbers are the indexes into a table, and any value follows.
READ = 11
WRITE = 12
OUTSIDE = 13  # An index was past the edge. The third number is 1 if the second index is known.

# In these, the numbers are the fields of one value.
GAIN = 14  # A collection took it in.
LOSE = 15  # A collection gave it up.
MEMBER = 16  # It is in the collection of the REFILL before it.
HOLD = 17  # A variable was given it.
CALL = 18  # A recursive function was called, with these arguments.
COMPARE = 19  # It was on one side of a test for equality. Both sides have the same site.
# What is looked up in a set or a dict is a COMPARE too, with no other side.

# A name was given a whole collection. The numbers are its size, how many MEMBERs follow, and 1 for a
# set or dict.
REFILL = 20
RETURN = 21  # The latest call of a recursive function ended.
FULL = 22  # There is no more room, so only tables, output and results follow.
# It is followed by JSON: the cells of a ready-made collection, or null once that is seen to change.
LISTED = 23

# The forms in which a site may read a table, other than by two indexes.
FLAT = "flat"  # One index counts through all the rows.
MEMBERSHIP = "in"  # It asks whether a LISTED collection has the cell.

STDIN = 0  # An OUTPUT with this subject is a line that the program read.
STDOUT = 1
STDERR = 2

# The types of a field.
INT = "int"
FLOAT = "float"  # The number holds the bits of a 32-bit float.
STRING = "string"  # The number is that of a TEXT.
WORD = "word"  # Likewise, for a value that is written without quotes, such as True or None.
OTHER = "other"  # The field is there, but its value is not recorded.

STORED = "="  # The path of what a dict stores under a key begins with this. The key's own fields come first.
# An object that is a cell of a table is recorded as its indexes there, in fields of these names.
INDEXES = ("first index", "second index")
# A cell's list of other cells is written with one of these for each. The first index runs down.
ARROWS = {(-1, 0): "↑", (0, 1): "→", (1, 0): "↓", (0, -1): "←"}
FAR = "↝"  # This stands for any cell that is not one of those four.
MOST_COMPARED = 16  # A side of a comparison that has changed this often is followed no further.
