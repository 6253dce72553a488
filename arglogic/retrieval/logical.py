"""Search by logic. Signatures and bounds only choose whom to look at, and the solver has the last word."""

import json
import logging
import re
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.kernel.conclusions import ExactMeasure
from arglogic.kernel.counting import Counted, Counting, jaccard_bounds
from arglogic.kernel.similarity import Similarity, similarity
from arglogic.logic.counting import Bounds, Classes, Literal, fingerprint
from arglogic.logic.language import (
    Formula,
    Legend,
    Sort,
    Symbol,
    atoms_of,
    is_first_order,
    with_gaps_filled,
    with_gaps_opened,
)
from arglogic.logic.solving import WORK_LIMIT, Reply, ask
from arglogic.logic.syntax import Argument, parse_sorts, stored_argument
from arglogic.retrieval.entries import record
from arglogic.retrieval.store import VOCABULARIES

logger = logging.getLogger("arglogic")

_TOLERANCE = 1e-6
MEASURE = ExactMeasure(WORK_LIMIT, _TOLERANCE)
_COUNTING = Counting(WORK_LIMIT, _TOLERANCE)
_FIRST_ORDER = "∀"  # no literal is written so; it lists the conclusions that have a quantifier or a comparison
_SORT_OF = " the sort of "  # no atom's name starts so; with it, a declaration is kept among the meanings
_BITS = (1 << 63) - 1  # of a signature, as many as SQLite's integers hold


class Neighbour(NamedTuple):
    argument: Argument
    similarity: Similarity
    """With the query as its left side."""


class Objection(NamedTuple):
    argument: Argument
    premise: int
    """The position of the premise that its conclusion contradicts."""


class Keys(NamedTuple):
    """What an argument is filed under."""

    premises: list[int]
    """A signature for each class. Having no premise is like having one that only such arguments share."""
    conclusion: Counted | None
    """None if the argument is too hard to compare. The solver can still answer questions about it."""

    @classmethod
    def of(cls, argument: Argument) -> "Keys":
        try:
            classes = Classes(WORK_LIMIT)
            premises = {classes.add(premise): fingerprint(premise) & _BITS for premise in argument.premises}
            return cls(list(premises.values()) or [-1], _COUNTING.of(argument.conclusion))
        except LimitError:
            return cls(list({fingerprint(premise) & _BITS for premise in argument.premises}) or [-1], None)


def _literal_keys(conclusion: Counted) -> list[str]:
    """⊤ and ⊥ have no atoms, so they are indexed under the empty string."""
    return [str(literal) for literal in sorted(conclusion.consequences.literals)] or [""]


def insert(database: Connection, number: int, argument: Argument, keys: Keys) -> None:
    if is_first_order(argument.conclusion):
        database.execute("INSERT INTO literals VALUES (?, ?, NULL)", (_FIRST_ORDER, number))
    if not argument.sources:  # a reader names an atom after its statement, so its wordings may differ
        formulas = *argument.premises, argument.conclusion
        for atom, meaning in Legend(argument.meanings).about(formulas, argument.is_first_order).items():
            _insert_meaning(database, number, atom, meaning)
    for name, sort in argument.sorts.items():
        _insert_meaning(database, number, f"{_SORT_OF}{name}", sort)
    conclusion = fingerprint(argument.conclusion) & _BITS
    whole = (sum(keys.premises) * 0x9E3779B97F4A7C15 + conclusion) & _BITS
    database.execute("INSERT INTO readings VALUES (?, ?)", (number, record(argument)))
    database.execute("INSERT INTO signatures VALUES (?, ?, ?)", (number, conclusion, whole))
    if keys.conclusion is None:
        database.execute("INSERT INTO literals VALUES (NULL, ?, NULL)", (number,))
        return
    classes = ((key, number, len(keys.premises)) for key in set(keys.premises))
    database.executemany("INSERT INTO premise_classes VALUES (?, ?, ?)", classes)
    count = " ".join(map(hex, keys.conclusion.size))
    database.executemany(
        "INSERT INTO literals VALUES (?, ?, ?)", ((name, number, count) for name in _literal_keys(keys.conclusion))
    )


def _insert_meaning(database: Connection, number: int, atom: str, meaning: str) -> None:
    known = database.execute(
        "SELECT meaning, id FROM meanings JOIN arguments ON argument = number WHERE atom = ? LIMIT 1", (atom,)
    ).fetchone()
    if known and known[0] != meaning:
        if atom.startswith(_SORT_OF):
            advice = f"{atom.removeprefix(_SORT_OF)} is '{meaning}' here, and '{known[0]}' in {known[1]}."
            raise InputError("a symbol has two sorts", f"{advice} One name is one symbol in an index.")
        advice = f'{atom} means "{meaning}" here, and "{known[0]}" in {known[1]}. One name is one atom in an index.'
        raise InputError("an atom has two meanings", advice)
    database.execute("INSERT INTO meanings VALUES (?, ?, ?)", (atom, number, meaning))


def declarations(database: Connection) -> dict[Symbol, Sort]:
    rows = database.execute("SELECT DISTINCT atom, meaning FROM meanings WHERE atom GLOB ?", (f"{_SORT_OF}*",))
    return parse_sorts({name.removeprefix(_SORT_OF): sort for name, sort in rows})


def upgrade(database: Connection, version: int) -> None:
    """Before format 3 the keys of terms were others. Before 4 nothing rounded, and 5 added the vocabularies."""
    database.execute(VOCABULARIES)
    if version == 4:
        return
    changed = r"[∀∃(]|(?<![-<])[<>=](?!->)" if version < 3 else r"\b(?:round|floor|ceil)\("
    for number, stored in database.execute("SELECT argument, reading FROM readings").fetchall():
        fields = json.loads(stored)
        if not re.search(changed, " ".join((*fields["premises"], fields["conclusion"]))):
            continue
        sorts = fields.pop("sorts", {})
        argument = stored_argument(**fields, sorts=sorts if version >= 3 else None, may_round=False)
        for table in "readings", "signatures", "premise_classes", "literals", "meanings":
            database.execute(f"DELETE FROM {table} WHERE argument = ?", (number,))
        insert(database, number, argument, Keys.of(argument))
        database.execute(
            "UPDATE arguments SET record = ? WHERE number = ? AND record = ?", (record(argument), number, stored)
        )


def reading(database: Connection, number: int) -> Argument:
    name, stored = database.execute(
        "SELECT id, reading FROM readings JOIN arguments ON argument = number WHERE number = ?", (number,)
    ).fetchone()
    return Argument(**json.loads(stored), id=name)


def similar(database: Connection, query: Argument, sigma: Fraction, top: int) -> list[Neighbour]:
    """Go through the arguments by falling bounds, until none can displace the best. Ties go to the earlier."""
    best: list[tuple[Fraction, int, Neighbour]] = []
    uncounted = "SELECT id FROM literals JOIN arguments ON argument = number WHERE literal IS NULL"
    hard = [name for (name,) in database.execute(uncounted)]
    premises, conclusion = Keys.of(query)
    if conclusion is None:
        raise LimitError("the query is too hard to compare", "Counting its consequences is past the work limit.")
    for bound, numbers in _bounded(database, premises, conclusion, sigma):
        for number in sorted(numbers):
            if len(best) == top and (-bound, number) > best[-1][:2]:
                break
            if _is_itself(other := reading(database, number), query):
                continue
            try:
                found = similarity(query, other, sigma, MEASURE)
            except LimitError:
                hard.append(other.id)
                continue
            if found.score:
                insort(best, (-found.score, number, Neighbour(other, found)))
                del best[top:]
    if hard:
        logger.warning(
            "%d are too hard to compare with the query, and may be nearer: %.200s", len(hard), ", ".join(hard)
        )
    return [neighbour for *_, neighbour in best]


def _bounded(
    database: Connection, keys: list[int], conclusion: Counted, sigma: Fraction
) -> list[tuple[Fraction, list[int]]]:
    """The arguments that may score above 0, in groups with an upper bound on their score, the highest first."""
    premises: dict[int, tuple[int, int]] = {}
    for key, times in Counter(keys).items():
        for number, size in database.execute(
            "SELECT argument, classes FROM premise_classes WHERE signature = ?", (key,)
        ):
            premises[number] = times + premises.get(number, (0, 0))[0], size
    conclusions: dict[int, tuple[int, str]] = {}
    for bit, name in enumerate(_literal_keys(conclusion)):
        for number, count in database.execute("SELECT argument, consequences FROM literals WHERE literal = ?", (name,)):
            conclusions[number] = 1 << bit | conclusions.get(number, (0, ""))[0], count
    groups = defaultdict(list)
    for number in premises.keys() | conclusions.keys():
        groups[premises.get(number), conclusions.get(number)].append(number)

    ours, size = conclusion.consequences, conclusion.size
    literals = sorted(ours.literals)

    @cache
    def conclusion_bound(shared: int, count: str) -> Fraction:
        if not literals:
            return Fraction(1)
        within = ours.within(frozenset(literal for bit, literal in enumerate(literals) if shared >> bit & 1))
        theirs = Bounds(*(int(bound, 16) for bound in count.split()))
        return jaccard_bounds(Bounds(0, _COUNTING.counted(within).size.high), size, theirs)[1]

    @cache
    def premise_bound(most: int, theirs: int) -> Fraction:
        return Fraction(shared := min(most, theirs), len(keys) + theirs - shared)

    bounded = [
        (sigma * (premise_bound(*p) if p else 0) + (1 - sigma) * (conclusion_bound(*c) if c else 0), numbers)
        for (p, c), numbers in groups.items()
    ]
    return sorted((group for group in bounded if group[0]), key=lambda group: -group[0])


def duplicates(database: Connection) -> list[tuple[Argument, ...]]:
    """The groups of two or more with equivalent premises and equivalent conclusions."""
    groups = []
    for (numbers,) in database.execute(
        "SELECT json_group_array(argument) FROM signatures GROUP BY whole HAVING count(*) > 1"
    ):
        classes, same = Classes(WORK_LIMIT), defaultdict(list)
        for number in sorted(json.loads(numbers)):
            argument = reading(database, number)
            same[frozenset(map(classes.add, argument.premises)), classes.add(argument.conclusion)].append(
                (number, argument)
            )
        groups += [group for group in same.values() if len(group) > 1]
    return [tuple(argument for _, argument in group) for group in sorted(groups)]


def entailing(database: Connection, claim: Formula, timeout: float | None) -> Iterator[Argument]:
    """Those whose conclusion entails the claim, and does not do so merely by contradicting itself."""
    undecided, clashing = [], []
    for number in _may_entail(database, claim, timeout):
        argument = reading(database, number)
        try:
            if ask(*_in_common_terms(argument.conclusion, claim), timeout=timeout).answer is Reply.YES:
                yield argument
        except LimitError:
            if not is_first_order(argument.conclusion, claim):
                raise
            undecided.append(str(argument.id))
        except InputError:  # it has a symbol of the claim's name, but of another sort or unit
            clashing.append(str(argument.id))
    if clashing:
        logger.warning(
            "%d are left out, as their sorts or units clash with the claim: %.200s", len(clashing), ", ".join(clashing)
        )
    if undecided:
        logger.warning(
            "%d are left out, as the solver could not decide them: %.200s", len(undecided), ", ".join(undecided)
        )


def _in_common_terms(conclusion: Formula, claim: Formula) -> tuple[list[Formula], Formula]:
    """A reader writes "ann sings" as a predicate and a name only where its text quantifies."""
    if is_first_order(conclusion, claim):
        return [with_gaps_opened(conclusion, claim)], with_gaps_opened(claim, conclusion)
    return [with_gaps_filled(conclusion)], with_gaps_filled(claim)


def _may_entail(database: Connection, claim: Formula, timeout: float | None) -> list[int]:
    if is_first_order(claim):  # neither test below holds with quantifiers
        return [number for (number,) in database.execute("SELECT argument FROM signatures ORDER BY argument")]
    # Under no sampled assignment may the conclusion hold and the claim fail.
    candidates = "SELECT argument FROM signatures WHERE NOT conclusion & :failing"
    # And unless the claim is a tautology, it depends on a literal of the claim (Lyndon's interpolation theorem).
    if ask([], claim, timeout=timeout).answer is not Reply.YES:
        candidates += """ AND argument IN (
            SELECT argument FROM literals WHERE literal IN (SELECT value FROM json_each(:literals))
            UNION SELECT argument FROM literals WHERE literal IS NULL)"""
    candidates += " UNION SELECT argument FROM literals WHERE literal = :first_order ORDER BY argument"
    literals = [
        str(Literal(atom, negated)) for atom in atoms_of([with_gaps_filled(claim)]) for negated in (False, True)
    ]
    given = {"failing": ~fingerprint(claim) & _BITS, "literals": json.dumps(literals), "first_order": _FIRST_ORDER}
    return [number for (number,) in database.execute(candidates, given)]


def undermining(database: Connection, target: Argument, timeout: float | None) -> Iterator[Objection]:
    for position, premise in enumerate(target.premises):
        found = entailing(database, ~premise, timeout)
        yield from (Objection(argument, position) for argument in found if not _is_itself(argument, target))


def _is_itself(argument: Argument, query: Argument) -> bool:
    return argument == query and argument.id == query.id
