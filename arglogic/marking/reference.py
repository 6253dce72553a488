"""Hold an encoding, a student's or a model's, against a reference."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from arglogic.errors import InputError, ParseError
from arglogic.logic.counting import Literal
from arglogic.logic.diagnosis import Difference, best_renaming, difference, faults
from arglogic.logic.language import AND, Atom, Formula, atom, atoms_of, connect, rename, substitute_by_name
from arglogic.logic.solving import WORK_LIMIT, Budget, situation_as_data
from arglogic.logic.syntax import Argument, as_argument, with_plain_signs
from arglogic.marking.alignment import MOST_ALIGNMENTS, alignments, by_meaning
from arglogic.marking.grading import grade
from arglogic.marking.questions import Question
from arglogic.marking.readings import readings
from arglogic.marking.symbolisations import grade_argument

_UNSURE = "There are too many renamings to try them all, so a better one may exist."


@dataclass(frozen=True)
class Marking:
    """How an encoding stands to a reference. It is true if it is `correct`.

    The situations in `premises` and `conclusion` use the reference's atoms.

    Example:
        >>> marking = mark("R, W |- W", "R -> W, R |- W")
        >>> marking.equivalent, marking.correct
        (True, False)
    """

    premises: Difference
    """Of all the premises together."""
    conclusion: Difference
    alignment: dict[str, Formula]
    """For each atom of the argument, the literal that stands for it in the reference's terms."""
    meanings: dict[str, str]
    caveats: tuple[str, ...]
    correct: bool | None = None
    """Whether each premise is equivalent to its own, and so is the conclusion. It is None if that needs review."""
    feedback: tuple[str, ...] = ()
    """What is wrong, with a situation that shows it, or why it needs review."""

    @property
    def points(self) -> int | None:
        """1 if it is correct, and 0 if it is wrong."""
        return None if self.correct is None else int(self.correct)

    def __bool__(self) -> bool:
        return bool(self.correct)

    def as_dict(self) -> dict[str, object]:
        """Its relations, situations and feedback as plain values, as `verify --against --json` prints them.

        Example:
            >>> mark("R, W |- W", "R -> W, R |- W").as_dict()["correct"]
            False
        """
        situations = {
            part: {
                "only_reference": situation_as_data(found.only_reference),
                "only_argument": situation_as_data(found.only_argument),
            }
            for part, found in (("premises", self.premises), ("conclusion", self.conclusion))
        }
        return {
            "premises": self.premises.relation,
            "conclusion": self.conclusion.relation,
            "situations": situations,
            "alignment": {name: str(literal) for name, literal in self.alignment.items()},
            "caveats": self.caveats,
            "correct": self.correct,
            "feedback": self.feedback,
        }

    @property
    def equivalent(self) -> bool:
        """Whether the premises taken together, and the conclusion, are equivalent under some renaming."""
        return self.premises.relation == self.conclusion.relation == "equivalent"


def mark(argument: Argument | str, reference: Argument | str, *, timeout: float | None = None) -> Marking:
    """Hold an encoding against a reference. Atoms align by their meanings, or up to renaming where they have none.

    Args:
        argument: An argument, or a sequent as a student may type it.
        reference: The right encoding.
        timeout: The most seconds to take.

    Raises:
        ParseError: If a text is not a sequent.
        LimitError: Past the timeout, or for a first-order argument past the work limit.

    Example:
        >>> print(mark("W -> R, R |- W", "R -> W, R |- W").feedback[0])
        Premise 1 says something else. The conditional is reversed...
    """
    question = Question("", reference := as_argument(reference), reference.meanings)
    given, budget = _as_argument(argument, question), Budget(timeout=timeout)
    if given.is_first_order or reference.is_first_order:
        marking = _mark_first_order(given, reference, budget)
    else:
        marking = _mark_propositional(given, reference, budget)
    if isinstance(argument, str) and '"' not in argument:
        found = grade(argument, question)
    else:
        found = grade_argument(_by_meanings(given, reference), question, Budget(timeout=timeout))
    return replace(marking, correct=found.correct, feedback=tuple(filter(None, [found.feedback])))


def _as_argument(answer: Argument | str, question: Question) -> Argument:
    try:
        return as_argument(answer)
    except ParseError as error:
        with suppress(InputError):
            return readings(with_plain_signs(str(answer)), question)[0].argument
        raise error from None


def _by_meanings(argument: Argument, reference: Argument) -> Argument:
    """In the reference's symbols, as far as the meanings say which those are."""
    if argument.is_first_order or reference.is_first_order:
        names = by_meaning(argument, reference)
        formulas = [rename(formula, names) for formula in argument.formulas]
    else:
        clashing = _statements(argument).keys() & _statements(reference).keys()
        literals = {name: atom(_apart(name, reference, argument)) for name in clashing} | _aligned(argument, reference)
        formulas = [substitute_by_name(formula, literals) for formula in argument.formulas]
    return Argument(formulas[:-1], formulas[-1])


def _aligned(argument: Argument, reference: Argument) -> dict[str, Formula]:
    """The reference's literal for each atom that has the meaning of one."""
    theirs = _statements(reference)
    by_statement = {statement.atom: Literal(Atom.named(name), statement.negated) for name, statement in theirs.items()}
    return {
        name: (~counterpart if statement.negated else counterpart).formula
        for name, statement in _statements(argument).items()
        if (counterpart := by_statement.get(statement.atom))
    }


def _mark_propositional(argument: Argument, reference: Argument, budget: Budget) -> Marking:
    ours, theirs = _statements(argument), _statements(reference)
    alignment = _aligned(argument, reference)

    # Two atoms that both have a meaning, and not the same, are never identified.
    taken = {literal.atoms[0] for literal in alignment.values()}
    unaligned = [name for name in argument.atoms if name not in alignment]
    unused = [name for name in reference.atoms if name not in taken]
    free = unaligned if theirs.keys().isdisjoint(unused) else [name for name in unaligned if name not in ours]
    spare = {name: _apart(name, reference, argument) for name in unaligned}
    alignment |= {name: atom(spare[name]) for name in unaligned}
    pairs = [
        (substitute_by_name(formula, alignment), model)
        for formula, model in zip(_halves(argument), _halves(reference), strict=True)
    ]
    renaming, certain = best_renaming(pairs, [spare[name] for name in free], _targets(free, unused, spare), budget)
    alignment |= {name: atom(renaming[spare[name]]) for name in free if renaming[spare[name]] in unused}

    caveats = [
        f'The reference has no atom that means "{_meaning(argument, name)}".' for name in unaligned if name not in free
    ]
    caveats += [] if certain else [_UNSURE]
    premises, conclusion = (
        difference(substitute_by_name(formula, alignment), model, budget)
        for formula, model in zip(_halves(argument), _halves(reference), strict=True)
    )
    own = {alignment[name].atoms[0]: text for name, text in argument.meanings.items() if name in unaligned}
    return Marking(premises, conclusion, alignment, {**own, **reference.meanings}, tuple(caveats))


def _mark_first_order(argument: Argument, reference: Argument, budget: Budget) -> Marking:
    pairs = list(zip(_halves(argument), _halves(reference), strict=True))
    candidates = list(islice(alignments(argument, reference), MOST_ALIGNMENTS + 1))
    tried = []
    for names in candidates:
        found = [difference(rename(formula, names), model, budget) for formula, model in pairs]
        tried.append((faults(found), names, found))
        if not faults(found)[0] or not budget.allows(WORK_LIMIT // 2):
            break
    (wrong, *_), names, (premises, conclusion) = min(tried, key=lambda attempt: attempt[0])
    certain = not wrong or len(tried) == len(candidates) <= MOST_ALIGNMENTS
    alignment = {one.name: rename(Formula((one,)), names) for one in atoms_of(argument.formulas)}
    own = {rename(atom(name), names).atoms[0]: text for name, text in argument.meanings.items()}
    return Marking(premises, conclusion, alignment, {**own, **reference.meanings}, () if certain else (_UNSURE,))


def _halves(argument: Argument) -> tuple[Formula, Formula]:
    return connect(AND, argument.premises), argument.conclusion


def _meaning(argument: Argument, name: str) -> str | None:
    """A sentence in quotes is its own meaning."""
    return argument.meanings.get(name) or (name if " " in name.replace(", ", ",") else None)


def _statements(argument: Argument) -> dict[str, Literal]:
    """What each atom affirms or denies, whatever the wording's inflection."""
    meanings = {name: text for name in argument.atoms if (text := _meaning(argument, name))}
    if not meanings:
        return {}
    from arglogic.nl.english import affirmed

    statements = {
        name: Literal(Atom.named(said.name), said.negated)
        for name, text in meanings.items()
        if (said := affirmed(text))
    }
    if len(set(statements.values())) < len({text.casefold() for text in meanings.values()}):
        # The author tells two tenses of one statement apart, so the wordings have to match.
        return {name: Literal(Atom.named(text.casefold())) for name, text in meanings.items()}
    return statements


def _apart(name: str, reference: Argument, argument: Argument) -> str:
    """A name that the reference does not use."""
    spare = name
    while spare in reference.atoms or (spare != name and spare in argument.atoms):
        spare += "_"
    return spare


def _targets(free: list[str], unused: list[str], spare: dict[str, str]) -> list[str]:
    """Where each free atom goes unless another way is better: to its own name, or else in order of appearance."""
    others = [name for name in unused if name not in free]
    first = [name if name in unused else others.pop(0) if others else spare[name] for name in free]
    return first + others
