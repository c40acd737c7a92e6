"""The layers that a run draws on the maze. A built-in search and a watched variable make the same kind.

A layer (`layer`) is a name, a role and its marks. `of_run` lists the layers of a run. The role decides the
look (`looks`), and `marks` says where the marks come from. `stamps` draws one glyph on many cells, for
`canvas.layer_painter` and for the legend.
"""
