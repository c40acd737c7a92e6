"""Measures how often Why? blames the line of a planted fault.

From the `tests` folder, `python -m watching.blame 1 2 3` lists the misses on those seeds, and the totals.

Each seed gives every right program of the corpus a new maze, and one fault of each kind that makes it fail.
An error or an endless loop is a failure too. A hit is blame on the planted line, or on a line that reads a
name which the planted line assigns, changes or returns through. A mutant that is not judged, or is judged
right, is a miss unless its line is found.

The questions were written against seeds 0 to 3, so measure with others. The programs are never new to them.
"""

import argparse
import re
from collections import Counter
from typing import NamedTuple

from mazegui.core.causes import Cause
from mazegui.core.findings import Rightness
from mazegui.programs.watching.timeline.repeats import repeats_of
from mazegui.programs.watching.why.inquiry import shows_a_symptom
from mazegui.programs.watching.why.questions import first_cause

from .corpus.mutants import KINDS, Mutant, failing_mutants
from .tracing_in_process import case_of


class Blame(NamedTuple):
    mutant: Mutant
    line: int | None
    cause: Cause | None
    verdict: Rightness

    @property
    def grade(self):
        if self.line is None:
            return "no line"
        if self.line == self.mutant.line:
            return "planted line"
        return "line that uses it" if self.line in self.mutant.users else "another line"

    @property
    def is_a_hit(self):
        return self.grade in ("planted line", "line that uses it")


def is_offered(case):
    """Whether the window would show Why? at all."""
    understood = case.understood
    found = understood.findings._replace(repeats_work=any(map(repeats_of, understood.worlds)))
    return bool(understood.mistakes) or shows_a_symptom(found)


def blame_of(mutant):
    """The line is that of the cause or, with none, that of the program's own error."""
    case = case_of(mutant.source, most_rounds=mutant.most_rounds)
    found = case.understood.findings
    cause = first_cause(case) if is_offered(case) else None
    line = cause.line.line if cause and cause.line else case.understood.ending.line
    return Blame(mutant, line, cause, found.verdict)


def report(seeds, pattern):
    mutants = [each for seed in seeds for each in failing_mutants(seed) if re.search(pattern, each.name)]
    blames = list(map(blame_of, mutants))
    for blame in (each for each in blames if not each.is_a_hit):
        mutant = blame.mutant
        text = mutant.source.splitlines()[mutant.line - 1].strip()
        print(f"{mutant.name}, {blame.verdict.value}, line {mutant.line}: {text}")
        print(f"    blamed {blame.line}: {blame.cause.sentence if blame.cause else 'no cause'}")
    for kind in (*KINDS, "all"):
        chosen = [each for each in blames if kind in (each.mutant.kind, "all")]
        hits = sum(each.is_a_hit for each in chosen)
        grades = dict(Counter(each.grade for each in chosen))
        print(f"{kind}: {hits} of {len(chosen)}, {hits / max(len(chosen), 1):.0%}, {grades}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("-k", dest="pattern", default="", help="only mutants whose names match this pattern")
    report(**vars(parser.parse_args()))
