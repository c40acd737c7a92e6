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
    root = tree.plant_anywhere(dice)
    here = root
    for first, second, third, fourth in dice.choices(list(permutations(tree.steps))):
        # A free room has no parent. The four tries are written out because a loop is far slower.
        there = here + first
        if parent[there]:
            there = here + second
            if parent[there]:
                there = here + third
                if parent[there]:
                    there = here + fourth
                    if parent[there]:
                        if here == root:
                            break
                        here = parent[here]
                        continue
        parent[there] = here
        here = there
    return tree.lattice()
