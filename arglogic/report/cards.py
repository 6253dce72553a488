"""What a page shows of one argument."""

from typing import TYPE_CHECKING, Any

from arglogic.logic.argument import Argument
from arglogic.logic.verification import Verdict
from arglogic.nl.feedback import clip, explain, in_english, line_in_english, reasons

if TYPE_CHECKING:
    from arglogic.proofs import Proof


def statements(argument: Argument) -> list[list[str]]:
    """The premises and then the conclusion. Each has its main wording, and maybe a note on it."""
    rows = []
    for position, formula in enumerate((*argument.premises, argument.conclusion)):
        reading = in_english(formula, argument.meanings) if argument.meanings else ""
        row = [argument.sources[position], reading or str(formula)] if argument.sources else [str(formula), reading]
        rows.append([clip(text) for text in row if text])
    return rows


def verdict_card(verdict: Verdict) -> dict[str, Any]:
    argument, explanation = verdict.argument, explain(verdict)
    words = (
        in_english(repair, argument.meanings) if argument.meanings else str(repair) for repair in explanation.repairs
    )
    return {
        **argument_card(argument),
        "status": str(verdict.status),
        "form": explanation.form,
        "reasons": list(reasons(verdict, explanation)),
        "repairs": list(map(clip, words)),
    }


def proof_rows(proof: "Proof") -> list[list[str]]:
    """Each row of its diagram, and that row in English if the atoms have meanings."""
    from arglogic.proofs import diagram

    return [
        [margin + text, clip(line_in_english(formula, proof.meanings)) if formula and proof.meanings else ""]
        for margin, text, formula in diagram(proof)
    ]


def argument_card(argument: Argument) -> dict[str, Any]:
    *premises, conclusion = statements(argument)
    return {
        "premises": premises,
        "conclusion": [conclusion],
        "english": bool(argument.sources),
        "caveats": argument.caveats,
        "assumptions": argument.assumptions,
    }
