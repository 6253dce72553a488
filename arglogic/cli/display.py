"""How an argument and its evidence look, in the terminal and in JSON."""

from collections.abc import Collection
from typing import Any

from arglogic.cli.terminal import Styled, show
from arglogic.logic.argument import Argument
from arglogic.logic.deciding import Situation
from arglogic.nl.readback import in_english
from arglogic.nl.wording import clip

_MOST_PREMISES = 30

_MARKS = {
    "valid": ("✓", "green"),
    "yes": ("✓", "green"),
    "redundant": ("≈", "yellow"),
    "invalid": ("✗", "red"),
    "no": ("✗", "red"),
    "inconsistent": ("⊥", "magenta"),
    "unknown": ("?", "yellow"),
    "undecided": ("…", "cyan"),
}


def show_heading(argument: Argument, outcome: str, named: bool) -> None:
    mark, colour = _MARKS[outcome]
    doubt = Styled(", with caveats" if argument.caveats else "", "yellow")
    show(Styled(f"{mark} {outcome}", colour), doubt, Styled(f"  {argument.id}" if named else "", "bold"))


def show_argument(argument: Argument, cited: Collection[int] = (), last_mark: str = "∴") -> None:
    """The numbered statements. Of very many, those that the evidence cites come before the rest."""
    count = len(argument.premises)
    chosen = sorted(sorted(range(count), key=lambda position: position not in cited)[:_MOST_PREMISES])
    formulas = {p: (*argument.premises, argument.conclusion)[p] for p in (*chosen, count)}
    written = {position: clip(str(formula)) for position, formula in formulas.items()}
    width = min(40, max(map(len, written.values())))
    margin = len(str(count))
    for position, formula in formulas.items():
        if position == count and len(chosen) < count:
            show(Styled(f"  and {count - len(chosen):,} more premises", "dim"))
        label = Styled(f"  {last_mark if position == count else position + 1:>{margin}}  ", "dim")
        reading = clip(in_english(formula, argument.meanings)) if argument.meanings else ""
        if argument.sources:
            repeated = position and argument.sources[position] == argument.sources[position - 1]
            show(label, Styled("(the same sentence)", "dim") if repeated else clip(argument.sources[position]))
            show(Styled(f"  {'':{margin}}    read as: {reading or written[position]}", "dim"))
        elif reading:
            show(label, written[position].ljust(width), Styled(f"   {reading}", "dim"))
        else:
            show(label, written[position])


def show_notes(argument: Argument) -> None:
    for caveat in argument.caveats:
        show(Styled("  Caveat: ", "yellow"), caveat)
    for assumption in argument.assumptions:
        show(Styled("  Assumed: ", "cyan"), assumption)


def as_data(situation: "Situation | None") -> object:
    return situation if situation is None or isinstance(situation, dict) else situation.as_dict()


def describe(argument: Argument) -> dict[str, Any]:
    formulas = *argument.premises, argument.conclusion
    described: dict[str, Any] = {
        "premises": list(map(str, argument.premises)),
        "conclusion": str(argument.conclusion),
        "caveats": argument.caveats,
        "assumptions": argument.assumptions,
    }
    if argument.meanings:
        described["meanings"] = argument.meanings
        described["readings"] = [in_english(formula, argument.meanings) for formula in formulas]
    if argument.sources:
        described["sources"] = argument.sources
    return described
