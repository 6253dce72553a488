"""Verdicts and similarities as HTML, for Jupyter. Their own layers know nothing of HTML, so it is added here."""

from arglogic.kernel.similarity import Similarity
from arglogic.logic.verification import Verdict
from arglogic.nl.feedback import big, ratio
from arglogic.report.cards import verdict_card


def _verdict(verdict: Verdict) -> str:
    from arglogic.report.rendering import render

    return render("verdict.html", **verdict_card(verdict))


def _similarity(similarity: Similarity) -> str:
    from arglogic.report.rendering import render

    return render("similarity.html", s=similarity, big=big, ratio=ratio)


Verdict._repr_html_ = _verdict  # type: ignore[attr-defined]
Similarity._repr_html_ = _similarity  # type: ignore[attr-defined]
