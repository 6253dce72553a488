"""Whether an adapted argument still has the logic of the original."""

from collections.abc import Callable
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.graphs import Graph
from arglogic.logic.language import Atom, Comparison, Term
from arglogic.logic.solving import verify
from arglogic.logic.syntax import Argument
from arglogic.nl.readers import read
from arglogic.nl.text import Passage


class FormCheck(NamedTuple):
    before: str
    """The original's status."""
    after: str | None
    """The draft's, or None if it has none."""
    is_kept: bool
    """Whether the draft has that status, and the same formulas but for the names of their symbols."""


def form_check(original: Argument | Graph | Passage | str, adapted: Callable[[str], str]) -> FormCheck | None:
    """None if the original is no deduction. `adapted` changes a text's words."""
    if isinstance(original, Argument):
        return _of_formulas(original, adapted)
    if isinstance(original, Graph) or getattr(original, "graph", None):
        return None
    passage = original if isinstance(original, Passage) else Passage(original)
    if not (before := _with_status(passage)):
        return None
    premises, claim = list(map(adapted, passage.premises)), passage.claim and adapted(passage.claim)
    after = _with_status(
        Passage(adapted(passage.text), premises=premises, claim=claim, context=adapted(passage.context))
    )
    if not after:
        return FormCheck(before[1], None, is_kept=False)
    return FormCheck(before[1], after[1], before[1] == after[1] and _form(before[0]) == _form(after[0]))


def _of_formulas(argument: Argument, adapted: Callable[[str], str]) -> FormCheck:
    """Only the meanings change, so the form is kept unless two statements come to be one."""
    statements = {argument.meanings.get(name, name).lower() for name in argument.atoms}
    status = str(verify(argument).status)
    is_kept = len({adapted(statement).lower() for statement in statements}) == len(statements)
    return FormCheck(status, status if is_kept else None, is_kept)


def _with_status(passage: Passage) -> tuple[Argument, str] | None:
    try:
        (argument,) = read(passage, steps=False)
        return argument, str(verify(argument).status)
    except (InputError, LimitError):
        return None


def _form(argument: Argument) -> list[list[object]]:
    """Its formulas, with a number for each symbol in order of first use."""
    numbers: dict[str, int] = {}

    def form_of(part: object) -> object:
        if isinstance(part, Atom):
            return numbers.setdefault(part.predicate, len(numbers)), *map(form_of, part.arguments)
        if isinstance(part, Term) and not part.is_number:
            return numbers.setdefault(part.name, len(numbers)), *map(form_of, part.arguments)
        if isinstance(part, Comparison):
            return form_of(part.left), part.relation, form_of(part.right)
        return part

    return [list(map(form_of, formula.postfix)) for formula in argument.formulas]
