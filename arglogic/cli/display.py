"""How an argument and its evidence look, in the terminal and in JSON."""

from collections.abc import Collection, Sequence, Set
from typing import TypeAlias

from arglogic.cli.terminal import Styled, show
from arglogic.logic.language import ASSUMPTIONS, REMARKS, Formula, Kind, Note
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import clip, in_english, in_pieces

_MOST_PREMISES = 30

_MARKS = {
    "valid": ("✓", "green"),
    "yes": ("✓", "green"),
    "value": ("✓", "green"),
    "redundant": ("≈", "yellow"),
    "invalid": ("✗", "red"),
    "no": ("✗", "red"),
    "inconsistent": ("⊥", "magenta"),
    "unknown": ("?", "yellow"),
    "undecided": ("…", "cyan"),
}


Statements: TypeAlias = Set[tuple[str, Formula]]
"""Sentences, each with its formula."""


def show_heading(argument: Argument, outcome: str, named: bool) -> None:
    mark, colour = _MARKS[outcome]
    doubt = Styled(", with caveats" if argument.caveats else "", "yellow")
    show(Styled(f"{mark} {outcome}", colour), doubt, Styled(f"  {argument.id}" if named else "", "bold"))


def show_argument(
    argument: Argument, cited: Collection[int] = (), last_mark: str = "∴", read_back: Statements = frozenset()
) -> None:
    """The numbered statements. Of very many, those that the evidence cites come before the rest.

    The premises in `read_back` have been read back under an earlier step, and are only quoted.
    """
    count = len(argument.premises)
    chosen = sorted(sorted(range(count), key=lambda position: position not in cited)[:_MOST_PREMISES])
    formulas = {p: (*argument.premises, argument.conclusion)[p] for p in (*chosen, count)}
    written = {position: clip(str(formula)) for position, formula in formulas.items()}
    width = min(40, max(map(len, written.values())))
    margin = len(str(count))
    if argument.is_first_order and not argument.sources and (sorts := argument.sorts):
        show(Styled(f"  {clip('; '.join(f'{name}: {sort}' for name, sort in sorts.items()))}", "dim"))
    for position, formula in formulas.items():
        if position == count and len(chosen) < count:
            show(Styled(f"  and {count - len(chosen):,} more premises", "dim"))
        label = Styled(f"  {last_mark if position == count else position + 1:>{margin}}  ", "dim")
        reading = clip(in_english(formula, argument.meanings)) if argument.meanings else ""
        if argument.sources:
            repeated = position and argument.sources[position] == argument.sources[position - 1]
            marked = _underlined(clip(argument.sources[position]), argument.notes)
            show(label, *[Styled("(the same sentence)", "dim")] if repeated else marked)
            if position == count or (argument.sources[position], formula) not in read_back:
                show(Styled(f"  {'':{margin}}    read as: {reading or written[position]}", "dim"))
        elif reading:
            show(label, written[position].ljust(width), Styled(f"   {reading}", "dim"))
        else:
            show(label, written[position])


def _underlined(source: str, notes: Sequence[Note]) -> list[str | Styled]:
    """A sentence, with a line under the words that its caveats are about."""
    parts = in_pieces(source, notes)
    return [Styled(part, "underline") if position % 2 else part for position, part in enumerate(parts)]


def show_notes(argument: Argument) -> None:
    for remark in (note for note in argument.notes if note.kind in REMARKS):
        show("  ", Styled(remark.text, "dim" if remark.kind is Kind.SET_ASIDE else "red"))
    for caveat in argument.caveats:
        show(Styled("  Caveat: ", "yellow"), caveat)
    for note in argument.notes:
        if note.kind in ASSUMPTIONS and note.kind is not Kind.UNSTATED:  # that one is marked among the premises
            show(Styled("  Assumed: ", "cyan"), note.text)
