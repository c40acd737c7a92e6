"""Adding, moving and removing blocks. Every edit gives a program that is valid Python."""

from dataclasses import replace
from typing import NamedTuple

from mazegui.programs.blocks.block import Block, BlockKind, Blocks, body_end, previous_at

DEEPEST = 16  # Python refuses more than 20 loops inside each other.


class Gap(NamedTuple):
    """Where a block can go: before the block at this position, and at this depth."""

    position: int
    depth: int


def span(blocks: Blocks, index: int) -> range:
    """What goes with a block: all that it holds and, for an `if`, its branches."""
    block = blocks[index]
    end = body_end(blocks, index)
    while block.kind is BlockKind.IF and _branch_at(blocks, Gap(end, block.depth)):
        end = body_end(blocks, end)
    return range(index, end)


def _branch_at(blocks: Blocks, gap: Gap) -> bool:
    """Whether an `elif` or an `else` comes straight after this gap, at its depth."""
    if gap.position >= len(blocks):
        return False
    following = blocks[gap.position]
    return following.is_branch and following.depth == gap.depth


def gaps_of(blocks: Blocks) -> list[Gap]:
    """Every gap, from top to bottom. Where bodies end, there is a gap at each of their depths."""
    found = [Gap(0, 0)]
    for position, block in enumerate(blocks, 1):
        shallowest = blocks[position].depth if position < len(blocks) else 0
        depths = range(shallowest, block.next_depth + 1)
        found += [Gap(position, depth) for depth in reversed(depths)]
    return found


def fits(blocks: Blocks, piece: Blocks, gap: Gap) -> bool:
    """Whether the program stays valid with the piece in this gap."""
    first = piece[0]
    levels_inside = max(block.depth for block in piece) - first.depth
    if gap.depth + levels_inside > DEEPEST:
        return False
    is_before_a_branch = _branch_at(blocks, gap)
    if not first.is_branch:
        return not is_before_a_branch
    if first.kind is BlockKind.ELSE and is_before_a_branch:
        return False
    before = previous_at(blocks, gap.position, gap.depth)
    return before is not None and before.depth == gap.depth and before.takes_branch


def gap_near(blocks: Blocks, piece: Blocks, wanted: Gap) -> Gap | None:
    """The gap for a piece that is added at the wanted one, or None if it does not fit.

    A branch must follow an `if`. So it takes the next gap that fits without going deeper,
    or else the nearest earlier one.
    """
    if not piece[0].is_branch:
        return wanted if fits(blocks, piece, wanted) else None
    gaps = gaps_of(blocks)
    at = gaps.index(wanted)
    later = [gap for gap in gaps[at:] if gap.depth <= wanted.depth]
    earlier = reversed(gaps[:at])
    return next((gap for gap in (*later, *earlier) if fits(blocks, piece, gap)), None)


def insert(blocks: Blocks, piece: Blocks, gap: Gap) -> Blocks:
    shift = gap.depth - piece[0].depth
    shifted = (replace(block, depth=block.depth + shift) for block in piece)
    return (*blocks[: gap.position], *shifted, *blocks[gap.position :])


def lift(blocks: Blocks, index: int) -> tuple[Blocks, Blocks]:
    """The program without a block and what goes with it, and that piece."""
    taken = span(blocks, index)
    return blocks[:index] + blocks[taken.stop :], blocks[index : taken.stop]


def remove(blocks: Blocks, index: int) -> Blocks:
    """The comments on and in a block stay behind. A comment goes only when it is itself removed."""
    rest, piece = lift(blocks, index)
    first = piece[0]
    if first.kind is BlockKind.COMMENT:
        return rest
    # A branch's comments join the body of the branch above.
    depth = first.depth + 1 if first.is_branch else first.depth
    comments = [block.comment for block in piece if block.comment]
    kept = tuple(Block(BlockKind.COMMENT, comment=comment, depth=depth) for comment in comments)
    return rest[:index] + kept + rest[index:]


def change(blocks: Blocks, index: int, block: Block) -> Blocks:
    return (*blocks[:index], block, *blocks[index + 1 :])


def nudge(blocks: Blocks, index: int, down: bool) -> tuple[Blocks, int]:
    """Move a block to the next gap that fits, into and out of bodies. Also returns its new index."""
    rest, piece = lift(blocks, index)
    gaps = gaps_of(rest)
    at = gaps.index(Gap(index, piece[0].depth))
    onward = gaps[at + 1 :] if down else reversed(gaps[:at])
    for gap in onward:
        if fits(rest, piece, gap):
            return insert(rest, piece, gap), gap.position
    return blocks, index
