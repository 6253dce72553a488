"""Verdicts, proofs and similarities as HTML, for Jupyter. Their own layers know nothing of HTML."""

from arglogic.kernel.similarity import Similarity
from arglogic.logic.verification import Verdict
from arglogic.nl.feedback import big, ratio
from arglogic.proofs import Proof
from arglogic.report.cards import proof_rows, verdict_card


def _verdict(verdict: Verdict) -> str:
    from arglogic.report.rendering import render

    return render("verdict.html", **verdict_card(verdict))


def _similarity(similarity: Similarity) -> str:
    from arglogic.report.rendering import render

    return render("similarity.html", s=similarity, big=big, ratio=ratio)


def _proof(proof: Proof) -> str:
    from arglogic.report.rendering import render

    return render("proof.html", rows=proof_rows(proof), notes=proof.notes)


Proof._repr_html_ = _proof  # type: ignore[attr-defined]
Verdict._repr_html_ = _verdict  # type: ignore[attr-defined]
Similarity._repr_html_ = _similarity  # type: ignore[attr-defined]
