"""Walk at random into rooms not yet seen, and step back only when there is none next door.

This is a depth-first search. It goes as far as it can before it branches, so corridors are long.
"""

from itertools import permutations

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._tree import Tree


def carve(rows: int, cols: int, dice: Dice) -> Grid:
    tree = Tree(rows, cols)
    parent = tree.parents.data
    root = here = tree.plant_anywhere(dice)
    for a, b, c, d in dice.choices(list(permutations(tree.steps))):
        # A free room has no parent. The four tries are written out because a loop is far slower.
        if not (
            parent[there := here + a]
            and parent[there := here + b]
            and parent[there := here + c]
            and parent[there := here + d]
        ):
            parent[there] = here
            here = there
        elif here != root:
            here = parent[here]
        else:
            break
    return tree.lattice()
