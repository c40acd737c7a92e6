"""Nothing untrue is said of any program in the corpus, and nearly every right one is judged right."""

import pytest
from watching import corpus
from watching.in_process import understood


@pytest.mark.parametrize("seed", [0, 9, 13, 16])
def test_all_that_is_said_is_true_and_silence_is_rare(seed):
    found = [(case, understood(case.source).findings) for case in corpus.cases(seed)]
    untrue = {case.name: corpus.untruths(case, findings) for case, findings in found}
    assert {name: sentences for name, sentences in untrue.items() if sentences} == {}

    of_right_ones = [findings.verdict for case, findings in found if case.should_be_right]
    assert 20 * of_right_ones.count("right") >= 19 * len(of_right_ones) > 0

    of_wrong_ones = [findings.verdict for case, findings in found if "wrong" in case.true_verdicts]
    assert 2 * of_wrong_ones.count("wrong") > len(of_wrong_ones)
