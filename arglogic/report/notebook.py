"""Verdicts, proofs and similarities as HTML, for Jupyter."""

from arglogic.kernel.similarity import Similarity
from arglogic.logic.solving import Verdict
from arglogic.nl.feedback import big, ratio
from arglogic.proofs import Proof
from arglogic.report.cards import proof_rows, verdict_card
from arglogic.report.rendering import render


def as_html(result: Verdict | Proof | Similarity) -> str:
    if isinstance(result, Verdict):
        return render("verdict.html", **verdict_card(result))
    if isinstance(result, Proof):
        return render("proof.html", rows=proof_rows(result), notes=result.notes)
    return render("similarity.html", s=result, big=big, ratio=ratio)
