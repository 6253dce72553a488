"""First-order verdicts, texts and similarities, against Z3 and against every small structure."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import numpy as np
import pytest
import z3

from arglogic import (
    Argument,
    Index,
    LimitError,
    ask,
    equivalent,
    explain,
    export,
    gram,
    load,
    parse,
    prime_implicates,
    similarity,
    verify,
)
from arglogic.logic.counting import Classes
from arglogic.logic.language import AND, connect
from arglogic.logic.syntax import as_argument
from property_tests import quantified
from property_tests.quantified import FULL, MONADIC, NUMERALS, QUANTITIES, SMALL, disguised, formula, z3_satisfiable

LIMIT = 200_000


def arguments(count, language, size=4):
    return [quantified.argument(Random(seed), language, size) for seed in range(count)]


def status_by(satisfiable, argument):
    premises, denial = list(argument.premises), ~argument.conclusion
    answers = [satisfiable([*premises, denial]), satisfiable(premises)]
    if answers == [False, True]:
        answers += [satisfiable([*premises[:n], *premises[n + 1 :], denial]) for n in range(len(premises))]
    if None in answers:
        return None
    return (
        "invalid" if answers[0] else "inconsistent" if not answers[1] else "valid" if all(answers[2:]) else "redundant"
    )


@pytest.mark.parametrize(
    ("language", "quantities"), [(FULL, ()), (MONADIC, ()), (QUANTITIES, ("age", "size")), (NUMERALS, ())]
)
def test_statuses_and_their_evidence_agree_with_z3(language, quantities):
    seen = Counter()
    for argument in arguments(150, language):
        axioms = quantified.number_axioms(argument.formulas) if language is NUMERALS else ()

        def satisfiable(formulas, axioms=axioms):
            return z3_satisfiable(formulas, quantities, axioms)

        with suppress(LimitError):
            verdict = verify(argument, work_limit=LIMIT)
            expected = status_by(satisfiable, argument)
            assert expected in (None, verdict.status), argument
            seen[expected] += 1
            if verdict.status != "invalid":
                cited = [argument.premises[p] for p in verdict.support or verdict.conflict]
                rest = [~argument.conclusion] * verdict.entailed
                assert not satisfiable(cited + rest), argument
                for dropped in range(len(cited)):
                    assert satisfiable(cited[:dropped] + cited[dropped + 1 :] + rest) is not False, argument
    assert seen.total() - seen[None] >= 135
    assert min(seen[status] for status in ("valid", "redundant", "invalid", "inconsistent")) >= 1


def test_countermodels_are_as_small_as_any():
    sizes = Counter()
    for argument in arguments(150, SMALL, 5):
        case = connect(AND, [*argument.premises, ~argument.conclusion])
        least = next((n for n in (1, 2) if any(quantified.holds(case, *s) for s in quantified.structures(n))), None)
        structure = verify(argument).structure
        assert (len(structure.domain) if structure and len(structure.domain) < 3 else None) == least, argument
        sizes[least] += 1
        if structure:
            facts = {row for rows in structure.predicates.values() for row in rows}
            assert quantified.holds(case, structure.domain, structure.names, facts)
    assert min(sizes[1], sizes[2], sizes[None]) >= 10


def test_answers_agree_with_z3():
    replies = {(False, True): "yes", (True, False): "no", (True, True): "unknown", (False, False): "inconsistent"}
    for argument in arguments(80, MONADIC):
        cases = tuple(z3_satisfiable([*argument.premises, f]) for f in (~argument.conclusion, argument.conclusion))
        answer = ask(argument)
        assert answer.answer == replies[cases], argument
        if answer.answer == "unknown":
            assert answer.model_structure.satisfies(argument.conclusion)
            assert not answer.structure.satisfies(argument.conclusion)


def test_a_repair_makes_the_conclusion_follow():
    repairs = [(a, repair) for a in arguments(60, MONADIC, 3) for repair in explain(a).repairs]
    assert len(repairs) >= 10
    for argument, repair in repairs:
        assert z3_satisfiable([*argument.premises, repair])
        assert not z3_satisfiable([*argument.premises, repair, ~argument.conclusion])


AWKWARD = {
    "predicates": {"v": 0, "all": 0, "x": 0, "Fx": 0, "Rxy": 0, "forall": 1, "exists": 2, "is it": 1, "or": 1, "Ax": 1},
    "names": ["x", "v", "all", '"a b"', "-1", "3.50"],
    "functions": ["f", "v", "some"],
    "identity": True,
    "compared": ["age"],
}


@pytest.mark.parametrize("language", [FULL, AWKWARD])
def test_a_formula_and_an_argument_are_read_back_from_their_text(language):
    for argument in arguments(300, language, 6):
        assert parse(str(argument.conclusion)) == argument.conclusion
        assert as_argument(str(argument)) == argument


@pytest.mark.parametrize("language", [FULL, QUANTITIES, NUMERALS])
def test_exports_keep_the_verdict(language, tmp_path):
    for argument in arguments(40, language, 3):
        follows = verify(argument).status != "invalid"
        if language is FULL:  # the others need tff, which is not read
            (tmp_path / "a.p").write_text(export(argument, "tptp"))
            assert (verify(load(tmp_path / "a.p")[0]).status != "invalid") == follows, argument
        solver = z3.Solver()
        solver.from_string(
            "\n".join(line for line in export(argument, "smtlib").split("\n") if "check-sat" not in line)
        )
        assert solver.check() == (z3.unsat if follows else z3.sat), argument


@pytest.mark.parametrize("language", [FULL, QUANTITIES])
def test_prime_implicates_are_together_equivalent_to_the_formula(language):
    for seed in range(80):
        original = formula(Random(seed), language, 5)
        rebuilt = connect(AND, prime_implicates(original))
        assert equivalent(original, rebuilt), original


def test_rewording_keeps_the_score_at_one():
    for seed, argument in enumerate(arguments(100, FULL)):
        *premises, conclusion = (disguised(Random(seed), f) for f in (*argument.premises, argument.conclusion))
        assert similarity(argument, Argument(premises[::-1], conclusion)).score == 1, argument


def test_premise_classes_are_the_classes_of_equivalence():
    formulas = [formula(Random(seed), SMALL, 2) for seed in range(50)]
    classes = Classes(LIMIT)
    numbers = list(map(classes.add, formulas))
    assert len(set(numbers)) < len(set(formulas))
    for (first, m), (second, n) in combinations(zip(formulas, numbers, strict=True), 2):
        assert (m == n) == equivalent(first, second), (first, second)


@pytest.mark.parametrize("measure", ["exact", "prime"])
def test_laws(measure):
    corpus = arguments(60, MONADIC, 2)
    corpus += [Argument(a.premises[:1], disguised(Random(0), a.conclusion)) for a in corpus[:20]]
    scores = gram(corpus, measure=measure)
    assert np.allclose(np.diag(scores), 1) and np.allclose(scores, scores.T)
    assert np.linalg.eigvalsh(scores).min() > -1e-9
    assert (1 + scores[:, None, :] - scores[:, :, None] - scores[None, :, :]).min() > -1e-9
    same = [(a, b) for a, b in combinations(range(len(corpus)), 2) if scores[a, b] > 1 - 1e-12]
    assert same
    for a, b in same:
        assert np.allclose(scores[a], scores[b])  # substitution
        assert not z3_satisfiable([corpus[a].conclusion ^ corpus[b].conclusion])
        assert not z3_satisfiable([connect(AND, corpus[a].premises) ^ connect(AND, corpus[b].premises)])
    for a, b in combinations(range(len(corpus)), 2):
        assert scores[a, b] > 0 or set(corpus[a].premises).isdisjoint(corpus[b].premises)  # non-zero


def test_valid_arguments_with_no_predicate_in_common_score_zero():
    other = {**MONADIC, "predicates": {"A": 1, "B": 1}}
    valid = [
        [a for a in arguments(200, language, 2) if a.premises and verify(a).status == "valid"]
        for language in (MONADIC, other)
    ]
    assert min(map(len, valid)) >= 3
    assert {similarity(a, b).score for a in valid[0] for b in valid[1]} == {0}


def test_an_index_finds_what_a_scan_does(tmp_path):
    corpus = [Argument(a.premises, a.conclusion, id=str(n)) for n, a in enumerate(arguments(40, MONADIC, 2))]
    with Index(tmp_path / "index.db") as index:
        index.add(corpus)
        for claim in [parse("P(a)"), parse("P(a) | ~Q(a)"), *(a.conclusion for a in corpus[:6])]:
            assert index.entailing(claim) == [a for a in corpus if ask([a.conclusion], claim).answer == "yes"]
        for query in corpus[:6]:
            scores = sorted((similarity(query, a).score for a in corpus if a is not query), reverse=True)
            assert [hit.similarity.score for hit in index.similar(query, 3)] == [s for s in scores[:3] if s]
