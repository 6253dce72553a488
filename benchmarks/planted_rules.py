"""Plant 30 faults, one at a time, in rules that a model wrote with no caveat, and see whether vetting flags them.

python -m benchmarks.planted_rules --model MODEL
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from arglogic import ArglogicError, Policy
from arglogic.formats.documents import markdown_blocks
from arglogic.logic.language import AND, OR, Comparison, Formula, connect, negate, split
from arglogic.nl.policies import sentences_of
from arglogic.nl.policies.translated.entries import entry_of, with_doubts
from arglogic.nl.policies.translated.second_look import doubts_about
from arglogic.policies import Rule, Rulebook
from benchmarks.common import flags, table
from benchmarks.llm_reader import CountingLLM
from benchmarks.policy_model import policy_of, sample

_EACH = 6
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def swapped_value(rule: Rule, rulebook: Rulebook) -> Iterator[Rule]:
    for other in rulebook.rules_for[rule.outcome]:
        if rule.result.operator == "=" and other.result != rule.result:
            yield rule._replace(result=other.result)


def flipped_comparison(rule: Rule, _: Rulebook) -> Iterator[Rule]:
    steps = rule.condition.postfix
    for place, step in enumerate(steps):
        if isinstance(step, Comparison) and step.relation in _FLIPPED:
            flipped = step._replace(relation=_FLIPPED[step.relation])
            yield rule._replace(condition=Formula((*steps[:place], flipped, *steps[place + 1 :])))


def or_for_and(rule: Rule, _: Rulebook) -> Iterator[Rule]:
    if len(parts := split(rule.condition, AND)) > 1:
        yield rule._replace(condition=connect(OR, parts))


def negated_result(rule: Rule, _: Rulebook) -> Iterator[Rule]:
    if rule.result.operator != "=":
        yield rule._replace(result=negate(rule.result))


def lost_condition(rule: Rule, _: Rulebook) -> Iterator[Rule]:
    if len(parts := split(rule.condition, AND)) > 1:
        yield rule._replace(condition=connect(AND, parts[:-1]))


_FAULTS: list[Callable[[Rule, Rulebook], Iterator[Rule]]]
_FAULTS = [swapped_value, flipped_comparison, or_for_and, lost_condition, negated_result]


def is_flagged(text: str, rulebook: Rulebook, faulty: Rule, llm: CountingLLM) -> bool:
    planted = replace(rulebook, rules=tuple(faulty if rule.id == faulty.id else rule for rule in rulebook.rules))
    doubts = doubts_about(planted, {entry_of(rule) for rule in planted.rules}, sentences_of(markdown_blocks(text)), llm)
    return bool(Policy(with_doubts(planted, doubts)).rulebook.by_id[faulty.id].caveats)


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--model", default="smollm3")
    options = parser.parse_args()
    llm, rng = CountingLLM(options.model), random.Random(0)
    texts = dict.fromkeys(case["policy"] for name in ("guidance", "replies") for case in sample(options.data, name, 1))
    written = {text: policy.rulebook for text in texts if isinstance(policy := policy_of(text, llm), Policy)}
    rules = [rule for rulebook in written.values() for rule in rulebook.rules]
    print(f"{sum(bool(rule.caveats) for rule in rules)} of {len(rules)} rules have a caveat as they were written.")
    rows = []
    for fault in _FAULTS:
        results = Counter[str]()
        for text in rng.sample(list(written), len(written)):
            sound = (rule for rule in written[text].rules if not rule.caveats)
            candidates = [faulty for rule in sound for faulty in fault(rule, written[text])]
            if candidates and results.total() < _EACH:
                try:
                    results[
                        "flagged" if is_flagged(text, written[text], rng.choice(candidates), llm) else "missed"
                    ] += 1
                except ArglogicError:
                    results["error"] += 1
        rows.append([fault.__name__, results["flagged"], results["missed"], results["error"]])
    table(["fault", "flagged", "missed", "errors"], rows)


if __name__ == "__main__":
    main()
