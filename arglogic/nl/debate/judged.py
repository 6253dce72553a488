"""A corpus under `closure`, `global` or `pairwise`, in which the judge decides on both premises and conclusions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arglogic.kernel.factored import factor_sets
from arglogic.kernel.matrices import Factored, Matrix
from arglogic.kernel.measure import Overlap
from arglogic.nl.debate.decomposition import Decomposition, stated
from arglogic.nl.debate.estimators import Clauses, Estimator, SetEstimator
from arglogic.nl.debate.families import CONCLUSION_PAIRS, PREMISE_PAIRS, Family, Models, or_own_class
from arglogic.nl.debate.sides import by_text, sides_among
from arglogic.nl.debate.topic_claims import takes_a_side, topic_of
from arglogic.nl.text import Passage


class JudgedCorpus:
    def __init__(self, kind: type[Estimator], models: Models, passages: Sequence[Passage]) -> None:
        self._models = models
        undecided = self._undecided(passages)
        self._margins = by_text(undecided, margins := models.side_judge.margins(undecided))
        self.decompositions, (premises, conclusions) = self._decompose(passages, margins)
        self.families = [
            Family.fitted(kind, premises, models, PREMISE_PAIRS),
            Family.fitted(kind, conclusions, models, CONCLUSION_PAIRS),
        ]

    def __len__(self) -> int:
        return len(self.families[0].estimator.corpus)

    def state(self) -> dict[str, Any]:
        return {"families": [family.estimator.state() for family in self.families], "margins": self._margins}

    def restore(self, state: dict[str, Any]) -> None:
        self._margins = state.get("margins", {})  # before version 4 of the format, none was saved
        pairs = zip(self.families, state["families"], strict=True)
        self.families = [replace(family, estimator=type(family.estimator)(**saved)) for family, saved in pairs]

    def terms(self, others: Sequence[Passage] | None = None) -> tuple[Matrix, Matrix]:
        if others is None:
            premises, conclusions = (family.estimator.overlaps(family.estimator.corpus) for family in self.families)
        else:
            margins = self._models.side_judge.margins(self._undecided(others))
            pairs = zip(self.families, self._decompose(others, margins)[1], strict=True)
            premises, conclusions = (
                family.estimator.overlaps(rows, family.entailments(rows)) for family, rows in pairs
            )
        return premises, conclusions

    def factors(self) -> tuple[Factored, Factored] | None:
        estimators = (family.estimator for family in self.families)
        factors = [factor_sets(e.sets(e.corpus)) for e in estimators if isinstance(e, SetEstimator)]
        return (factors[0], factors[1]) if factors else None

    def compare(self, left: int, right: int) -> tuple[Overlap, Overlap]:
        premises, conclusions = (family.overlap(left, right) for family in self.families)
        sides = (conclusions.left, left), (conclusions.right, right)
        inferred = tuple(tuple(map(shown.index, self.decompositions[item].inferred)) for shown, item in sides)
        return premises, replace(conclusions, inferred=inferred)

    def _undecided(self, passages: Sequence[Passage]) -> list[Passage]:
        """Those whose side is to be found. A decomposer infers conclusions itself."""
        return [] if self._models.decomposer else list(filter(takes_a_side, passages))

    def _decompose(
        self, passages: Sequence[Passage], margins: Sequence[float]
    ) -> tuple[Sequence[Decomposition], list[list[Clauses]]]:
        """Each passage's decomposition; then everyone's premises, and everyone's conclusion."""
        undecided = self._undecided(passages)
        sides = sides_among(undecided, margins, self._margins, self._models.encoder)
        claims = {passage: side.claims(topic_of(passage)) for passage, side in zip(undecided, sides, strict=True)}
        said = zip(stated(self._models.decomposer, passages), passages, strict=True)
        parts = [_concluding(part, claims.get(passage, ())) for part, passage in said]
        return parts, [
            [or_own_class(getattr(part, name), passage) for part, passage in zip(parts, passages, strict=True)]
            for name in ("premises", "conclusion")
        ]


def _concluding(part: Decomposition, claims: Clauses) -> Decomposition:
    unsaid = tuple(claim for claim in claims if claim not in part.conclusion)
    return Decomposition(part.premises, part.conclusion + unsaid, part.inferred + unsaid)
