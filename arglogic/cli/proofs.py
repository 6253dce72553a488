"""How a proof and a truth table look in the terminal."""

from arglogic.cli.terminal import Styled, show
from arglogic.logic.diagnosis import Table
from arglogic.logic.language import Formula
from arglogic.nl.feedback import clip, line_in_english
from arglogic.proofs import Proof, diagram


def show_proof(proof: Proof) -> None:
    for margin, text, formula in diagram(proof):
        show(Styled(f"  {margin}", "dim"), text)
        if formula and proof.meanings:
            bars = "".join(character if character == "│" else " " for character in margin)
            show(Styled(f"  {bars}  {clip(line_in_english(formula, proof.meanings))}", "dim"))
    for note in proof.notes:
        show("  ", note)


def show_table(table: Table) -> None:
    """A long formula is headed by its number, and a long atom by a letter."""
    argument = table.argument
    atoms = [str(Formula.atom(name)) for name in argument.atoms]
    if any(len(name) > 12 for name in atoms):
        for letter, name in zip("ABCDEFGH", atoms, strict=False):
            show(Styled(f"  {letter}: {clip(name)}", "dim"))
        atoms = list("ABCDEFGH"[: len(atoms)])
    formulas = list(map(str, (*argument.premises, argument.conclusion)))
    if sum(map(len, formulas)) > 50:
        formulas = [*map(str, range(1, len(formulas))), ""]
    groups = atoms, formulas[:-1], [f"∴ {formulas[-1]}".strip()]
    show(Styled("  " + " │ ".join("  ".join(group) for group in groups if group), "bold"))
    for row in table.rows:
        cells = (
            "  ".join("FT"[value].center(len(heading)) for heading, value in zip(group, values, strict=True))
            for group, values in zip(groups, (row.values, row.premises, [row.conclusion]), strict=True)
            if group
        )
        text = "  " + " │ ".join(cells)
        show(Styled(f"{text}  ← counterexample", "red") if row.is_counterexample else text.rstrip())
