"""Verdicts, values and similarities with arithmetic, against cvc5 and against trying every value."""

from collections import Counter
from datetime import date, timedelta
from fractions import Fraction
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from dateutil.relativedelta import relativedelta

from arglogic import Argument, Index, ask, equivalent, export, gram, similarity, verify
from arglogic.logic.syntax import as_argument
from property_tests.arithmetic import NAMES, cvc5_answers, cvc5_satisfiable, formula, term, text, value

SMALL = range(-2, 3)
POINTS = [dict(zip(NAMES, map(Fraction, point), strict=True)) for point in product(SMALL, repeat=len(NAMES))]
IN_RANGE = " & ".join(f"{name} >= {SMALL[0]} & {name} <= {SMALL[-1]}" for name in NAMES)


def trees(seed, **kinds):
    random = Random(seed)
    *premises, conclusion = (formula(random, random.randint(0, 1), **kinds) for _ in range(random.randint(2, 5)))
    if random.random() < 0.4:  # or few would follow
        conclusion = "|", conclusion, ("&", premises[0], premises[-1])
    return premises, conclusion


def sorts(integers):
    return {name: "integer" if name in integers else "number" for name in NAMES}


def check(verdict, premises, conclusion, satisfiable):
    """The oracle may answer None, for "not known"."""
    denial = "~", conclusion
    assert satisfiable([*premises, denial]) in (None, verdict.status == "invalid")
    assert satisfiable(premises) in (None, verdict.status != "inconsistent")
    if verdict.status == "invalid":
        return
    cited = [premises[p] for p in verdict.support or verdict.conflict]
    rest = [denial] if verdict.entailed else []
    assert not satisfiable(cited + rest)
    assert all(satisfiable(cited[:n] + cited[n + 1 :] + rest) is not False for n in range(len(cited)))
    for n in range(len(premises)) if verdict.entailed else ():
        assert satisfiable(premises[:n] + premises[n + 1 :] + rest) in (None, n not in verdict.redundant)


def shown_values(structure):
    return {name: Fraction(structure.names.get(name, 0)) for name in NAMES}


@pytest.mark.parametrize("quantifiers", [False, True])
@pytest.mark.parametrize("integers", ["", "a", "abc"])
def test_verdicts_agree_with_cvc5(integers, quantifiers):
    seen, known = Counter(), Counter()

    def satisfiable(formulas):
        known[answer := cvc5_satisfiable(formulas, tuple(integers))] += 1
        return answer

    for seed in range(70):
        premises, conclusion = trees(seed, quantifiers=quantifiers)
        verdict = verify(Argument(map(text, premises), text(conclusion), sorts=sorts(integers)))
        check(verdict, premises, conclusion, satisfiable)
        seen[verdict.status] += 1
        if verdict.structure and not quantifiers:
            values = shown_values(verdict.structure)
            assert all(value(premise, values) for premise in premises) and not value(conclusion, values)
            assert all(values[name].denominator == 1 for name in integers)
    assert len(seen) == 4 and known[None] < known.total() / 20


def test_verdicts_with_products_agree_with_trying_every_value():
    def satisfiable(formulas):
        return any(all(value(f, point) for f in formulas) for point in POINTS)

    seen = Counter()
    for seed in range(120):
        premises, conclusion = trees(seed, products=True)
        if not all(satisfiable([premise]) for premise in premises):
            continue
        # Each formula carries the range, so that dropping a premise does not widen it.
        texts = [f"{IN_RANGE} & {text(premise)}" for premise in premises]
        verdict = verify(Argument(texts, f"{IN_RANGE} -> {text(conclusion)}", sorts=sorts(NAMES)))
        check(verdict, premises, conclusion, satisfiable)
        seen[verdict.status] += 1
        if verdict.structure:
            values = shown_values(verdict.structure)
            assert values in POINTS and all(value(f, values) for f in (*premises, ("~", conclusion)))
    assert len(seen) == 4


def test_the_values_that_follow_are_those_found_by_trying():
    seen = Counter()
    for seed in range(50):
        random = Random(seed)
        premises, asked = [formula(random, 0) for _ in range(seed % 5)], ("+", term(random, NAMES, 1, False), "a")
        possible = sorted({value(asked, point) for point in POINTS if all(value(f, point) for f in premises)})
        answer = ask(Argument([IN_RANGE, *map(text, premises)], f"{text(asked)} = ?", sorts=sorts(NAMES)))
        assert answer.answer == {0: "inconsistent", 1: "value"}.get(len(possible), "unknown")
        seen[answer.answer] += 1
        if possible:
            assert (Fraction(answer.values.low), Fraction(answer.values.high)) == (possible[0], possible[-1])
            assert list(map(Fraction, answer.values.listed)) == (possible if len(possible) <= 6 else [])
    assert len(seen) == 3


def test_dates_follow_the_calendar():
    random = Random(0)
    for _ in range(40):
        day = date(random.choice((1899, 2023, 2024)), random.randint(1, 12), 1) + timedelta(random.randint(-4, 1))
        count, unit = random.randint(-14, 14), random.choice(("days", "weeks", "months", "years"))
        later = day + relativedelta(**{unit: count})
        step = f"{'-' if count < 0 else '+'} {abs(count)} {unit}"
        assert ask([], f"{day} {step} = ?").value == str(later)
        assert ask([f"start = {day}", f"end = start {step}"], "end - start = ?").value == f"{(later - day).days} days"


def corpus(count):
    found = [trees(seed) for seed in range(count)]
    return [Argument(map(text, premises[:2]), text(conclusion), sorts=sorts("")) for premises, conclusion in found]


def test_an_argument_is_read_back_from_its_text():
    for argument in corpus(200):
        assert as_argument(str(argument)) == argument


def test_cvc5_gives_the_export_our_verdict():
    for seed in range(40):
        premises, conclusion = trees(seed)
        argument = Argument(map(text, premises), text(conclusion), sorts=sorts("a"))
        assert (cvc5_answers(export(argument, "smtlib"))[-1] == "sat") == (verify(argument).status == "invalid")


def moved(tree):
    """An equivalent formula, with each comparison turned round and scaled."""
    sign, *parts = tree
    if sign in ("<", "<=", ">", "=", "!="):
        difference = "*", ("-", parts[1], parts[0]), Fraction(2)
        return ("~", ("<", difference, Fraction(0))) if sign == "<=" else (sign, Fraction(0), difference)
    return sign, *map(moved, parts)


def test_moving_terms_across_a_comparison_keeps_the_score_at_one():
    for seed in range(60):
        premises, conclusion = trees(seed)
        first = Argument(map(text, premises), text(conclusion), sorts=sorts(""))
        second = Argument([text(moved(p)) for p in premises], text(moved(conclusion)), sorts=sorts(""))
        assert similarity(first, second).score == 1, first


@pytest.mark.parametrize("measure", ["exact", "prime"])
def test_laws(measure):
    arguments = corpus(30)
    arguments += [
        Argument(a.premises[:1], b.conclusion) for a, b in zip(arguments[:20], arguments[::3] * 2, strict=True)
    ]
    arguments += [Argument(a.premises[::-1], ~~a.conclusion) for a in arguments[:5]]
    scores = gram(arguments, measure=measure)
    assert np.allclose(np.diag(scores), 1) and np.allclose(scores, scores.T)
    assert np.linalg.eigvalsh(scores).min() > -1e-9
    assert (1 + scores[:, None, :] - scores[:, :, None] - scores[None, :, :]).min() > -1e-9
    pairs = list(combinations(range(len(arguments)), 2))
    same = [(a, b) for a, b in pairs if scores[a, b] > 1 - 1e-12]
    assert len(same) >= 5
    for a, b in same:
        assert np.allclose(scores[a], scores[b])
        assert equivalent(arguments[a].conclusion, arguments[b].conclusion)
    assert all(scores[a, b] > 0 for a, b in pairs if set(arguments[a].premises) & set(arguments[b].premises))


def test_an_index_finds_what_a_scan_does(tmp_path):
    arguments = [Argument(a.premises, a.conclusion, id=str(n)) for n, a in enumerate(corpus(25))]
    with Index(tmp_path / "index.db") as index:
        index.add(arguments)
        for query in arguments[:4]:
            claim = query.conclusion
            assert index.entailing(claim) == [a for a in arguments if ask([a.conclusion], claim).answer == "yes"]
            scores = sorted((similarity(query, a).score for a in arguments if a is not query), reverse=True)
            assert [hit.similarity.score for hit in index.similar(query, 3)] == [s for s in scores[:3] if s]
