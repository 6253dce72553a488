"""Plant one fault in each of some right encodings, and count those that get a caveat which names their sentence.

    python -m benchmarks.planted_faults --model MODEL

An encoding counts as right if it gave the labelled answer with no caveat. Each fault changes that answer. The faults
are made here, and not by the code that looks for near misses.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from arglogic import LLM, Formula, InputError, Term
from arglogic.logic.language import Atom, Comparison, has_numbers, negate, number, with_operands
from arglogic.nl.readers import outline_of
from arglogic.nl.text import clipped
from arglogic.nl.translation.lines import Encoding, Line, Outline
from arglogic.nl.translation.translating import checked, encode, translate
from arglogic.nl.translation.unstated import decide
from benchmarks.common import table
from benchmarks.llm_reader import chosen_cases, sampling_flags
from benchmarks.translation_cases import Case, answer_from

KINDS = (
    "lost condition",
    "swapped arguments",
    "converse",
    "flipped comparison",
    "shifted comparison",
    "and, or",
    "negation",
    "lost claim",
)


class Fault(NamedTuple):
    kind: str
    outline: Outline
    encoding: Encoding
    line: Line


def spoiled(formula: Formula, kind: str) -> Iterator[Formula]:
    yield from _spoiled_at_the_top(formula, kind)
    operands = formula.operands
    for position, operand in enumerate(operands):
        if kind == "lost claim" and formula.operator in ("implies", "not", "xor") and position == 0:
            continue
        for other in spoiled(operand, kind):
            yield with_operands(formula, *operands[:position], other, *operands[position + 1 :])


def _spoiled_at_the_top(formula: Formula, kind: str) -> list[Formula]:
    step = formula.postfix[-1]
    is_numeric = isinstance(step, Comparison) and has_numbers(step)
    match kind, formula.operator, formula.operands:
        case "converse", "implies", (condition, result):
            return [result.implies(condition)]
        case "lost condition", "implies", (condition, result):
            return [part.implies(result) for part in condition.operands] if condition.operator == "and" else [result]
        case "lost claim", "and", (left, right):
            return [left, right]
        case "and, or", "and", (left, right):
            return [left | right]
        case "and, or", "or", (left, right):
            return [left & right]
        case "negation", "atom", _:
            return [negate(formula)]
        case "swapped arguments", "atom", _ if len(formula.terms) == 2:
            return [Formula((Atom(step.predicate, step.arguments[::-1]),))]
        case "swapped arguments", "=", _ if is_numeric and step.right.name in ("-", "/"):
            return [Formula((step._replace(right=Term(step.right.name, step.right.arguments[::-1])),))]
        case "flipped comparison", "<" | "<=" | ">" | ">=", _:
            return [Formula((step._replace(left=step.right, right=step.left),))]
        case "shifted comparison", "<" | ">", _:
            return [Formula((step._replace(relation=f"{step.relation}="),))]
        case "shifted comparison", _, _ if is_numeric and step.right.is_number and not step.right.amount.is_date:
            return [Formula((step._replace(right=number(step.right.amount.value + 1, step.right.amount.unit)),))]
    return []


def _answer(case: Case, outline: Outline, encoding: Encoding) -> object:
    """As the benchmark scores it."""
    outcomes = decide(outline, encoding).outcomes
    if case.passage.claim:
        return outcomes[0].result
    if case.set == "word-problems":
        return outcomes[-1].result.reply == "yes"
    return next((outcome.claim.step for outcome in outcomes if outcome.result.reply != "yes"), None)


def fault_in(case: Case, outline: Outline, encoding: Encoding, kind: str) -> Fault | None:
    right = _answer(case, outline, encoding)
    changes = [
        (line, other) for line in (*encoding.premises, *encoding.claims) for other in spoiled(line.formula, kind)
    ]
    for line, formula in random.Random(0).sample(changes, min(len(changes), 20)):
        wrong = replace(line, formula=formula)
        premises = tuple(wrong if other is line else other for other in encoding.premises)
        claims = tuple(wrong if other is line else other for other in encoding.claims)
        changed = encoding._replace(premises=premises, claims=claims)
        if _answer(case, outline, changed) != right:
            return Fault(kind, outline, changed, wrong)
    return None


def faults(cases: list[Case], llm: LLM, count: int) -> list[Fault]:
    """The kinds take turns. No sentence gets two faults, nor does any case."""
    unused = []
    for case in cases:
        outline = outline_of(case.passage)
        try:
            steps = translate(llm, outline)
        except InputError:
            continue
        if answer_from(case, steps) in case.right and not any(step.caveats for step in steps):
            unused.append((case, outline, encode(llm, outline)))
    random.Random(0).shuffle(unused)
    planted: dict[str, Fault] = {}
    untried, exhausted = {kind: iter(list(unused)) for kind in KINDS}, set()
    for kind in cycle(KINDS):
        if len(planted) == count or len(exhausted) == len(KINDS):
            break
        for entry in untried[kind]:
            if entry not in unused:
                continue
            if (fault := fault_in(*entry, kind)) and fault.line.words not in planted:
                planted[fault.line.words] = fault
                unused.remove(entry)
                break
        else:
            exhausted.add(kind)
    return list(planted.values())


def main() -> None:
    parser = sampling_flags(__doc__)
    parser.add_argument("--count", type=int, default=40)
    options = parser.parse_args()
    llm = LLM(options.model, timeout=3600)
    planted, caught = Counter(), Counter()
    for kind, outline, encoding, line in faults(chosen_cases(options), llm, options.count):
        planted[kind] += 1
        try:
            steps = checked(llm, outline, decide(outline, encoding))
        except InputError as error:
            print(f"No second look at {line.words!r}: {error.cause}")
            continue
        if any(f'"{clipped(line.words)}"' in caveat for step in steps for caveat in step.caveats):
            caught[kind] += 1
        else:
            print(f"Missed {kind} in {line.words!r}: {line.formula}")
    rows = [[kind, planted[kind], caught[kind]] for kind in KINDS]
    table(["fault", "planted", "caught"], [*rows, ["all", planted.total(), caught.total()]])


if __name__ == "__main__":
    main()
