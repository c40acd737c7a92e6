"""Why? blames the line of most planted faults, and finds no fault in a right program."""

from itertools import islice, product
from random import Random

from watching import corpus
from watching.blame import blame_of, is_offered
from watching.corpus.mutants import KINDS, failing_mutants
from watching.tracing_in_process import case_of

from mazegui.core.causes import Symptom
from mazegui.programs.watching.why.questions import first_cause

SEED = 101  # The questions were written against seeds 0 to 3.


def test_the_planted_line_or_one_that_uses_its_value_is_blamed_in_seven_of_ten():
    blames = [blame_of(mutant) for mutant in islice(failing_mutants(SEED), 0, None, 2)]
    assert len(blames) > 100
    assert {blame.mutant.kind for blame in blames} == set(KINDS)
    misses = [blame.mutant.name for blame in blames if not blame.is_a_hit]
    assert 10 * len(misses) <= 3 * len(blames), misses


def test_a_right_program_is_given_no_cause_but_a_longer_route_or_more_work():
    blamed = {}
    for style, is_solvable in product(corpus.STYLES, (True, False)):
        program = corpus.make_case(Random(f"{SEED} {style.name}"), style, solvable=is_solvable)
        case = case_of(program.source)
        cause = first_cause(case) if is_offered(case) else None
        if cause and cause.symptom not in (Symptom.LONGER_ROUTE, Symptom.WASTED_WORK):
            blamed[program.name] = cause.sentence.english
    assert blamed == {}
