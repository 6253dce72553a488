"""NLI mode: the similarity of English arguments, with a judge to say which clauses are the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from arglogic.errors import InputError
from arglogic.kernel.factored import Factored, factor_sets
from arglogic.kernel.measure import Corpus, Link, Matrix, Overlap
from arglogic.nl.debate.decomposition import Decomposer, Decomposition, LocalDecomposer
from arglogic.nl.debate.estimators import ESTIMATORS, Clauses, Estimator, SetEstimator
from arglogic.nl.models import SIDE_MODEL, Encoder, Judge, Judgement, LocalJudge, Pair, candidates, locate, mutual
from arglogic.nl.text import Passage

# Pairs to judge for an argument's premises, and for its conclusion. At two calls a pair, and two
# to find its side, an argument costs at most 40 calls.
_PAIRS = 14, 5
_LACKING = "\0"  # starts the stand-in for a part that a text lacks, lest two empty parts score 1


@dataclass(frozen=True)
class NLIMeasure:
    """A measure on English, in which a judge decides which clauses say the same. See docs/nli.md.

    Args:
        estimator: `"closure"`, `"global"` or `"pairwise"`.
        judge: Who decides entailment. The default is a local model. A judge that is given also finds each text's side.
        decomposer: What splits a text into clauses.
        encoder: What picks the pairs that are worth judging.

    Raises:
        InputError: If the estimator is not known.

    Example:
        >>> measure = NLIMeasure(judge=LocalJudge("cross-encoder/nli-deberta-v3-xsmall"))
        >>> text = "Cars are loud, so we should ban them."
        >>> similarity(text, text, measure=measure).score
        Fraction(1, 1)
    """

    estimator: str = "closure"
    judge: Judge | None = None
    decomposer: Decomposer | None = None
    encoder: Encoder = field(default_factory=Encoder, repr=False)

    def __post_init__(self) -> None:
        if self.estimator not in ESTIMATORS:
            raise InputError(f"the estimator must be one of {', '.join(ESTIMATORS)}, not {self.estimator!r}")

    def compare(self, left: Passage | str, right: Passage | str) -> tuple[Overlap, Overlap]:
        """The two are a corpus of their own here, so the score may differ from theirs in a larger one."""
        return NLICorpus(self, [left, right]).compare(0, 1)

    def fit(self, items: Sequence[Passage | str]) -> Corpus:
        return NLICorpus(self, items)


def local_measure(judge: str, threshold: float, sides: str, encoder: str) -> NLIMeasure:
    """The measure that `NLICorpus.local_models` describes."""
    decomposer = LocalDecomposer(LocalJudge(sides))
    return NLIMeasure(judge=LocalJudge(judge, threshold=threshold), decomposer=decomposer, encoder=Encoder(encoder))


class NLICorpus:
    def __init__(self, measure: NLIMeasure, items: Sequence[Passage | str]) -> None:
        self.measure = measure
        self._judge = measure.judge or LocalJudge()
        self._decomposer = measure.decomposer or LocalDecomposer(measure.judge or LocalJudge(SIDE_MODEL))
        self._kind = ESTIMATORS[measure.estimator]
        self.decompositions, families = self._decompose(items)
        self.judgements: dict[Pair, Judgement] = {}
        self.estimators: list[Estimator] = []
        for family, most in zip(families, _PAIRS, strict=True):
            self.judgements |= (found := self._entailments(family, (), most))
            self.estimators.append(self._kind(family, list(found)))

    @classmethod
    def restored(cls, measure: NLIMeasure, states: Sequence[dict[str, Any]]) -> "NLICorpus":
        """From its estimators' states, with no model called. It places unseen items, but has no traces."""
        corpus = cls(measure, ())
        corpus.estimators = [corpus._kind(**state) for state in states]
        return corpus

    def local_models(self) -> dict[str, Any] | None:
        judge, sides = self._judge, getattr(self._decomposer, "judge", None)
        if not (isinstance(judge, LocalJudge) and isinstance(sides, LocalJudge)):
            return None
        names = {"judge": judge.model, "sides": sides.model, "encoder": self.measure.encoder.model}
        return {"threshold": judge.threshold, **{job: locate(name) for job, name in names.items()}}

    def terms(self, others: Sequence[Passage | str] | None = None) -> tuple[Matrix, Matrix]:
        if others is None:
            premises, conclusions = (estimator.overlaps(estimator.corpus) for estimator in self.estimators)
            return premises, conclusions
        _, families = self._decompose(others)
        terms = []
        for estimator, family, most in zip(self.estimators, families, _PAIRS, strict=True):
            unseen = [tuple(c for c in clauses if c not in estimator.clauses) for clauses in family]
            known = _judgeable(tuple(estimator.clauses))
            terms.append(estimator.overlaps(family, list(self._entailments(unseen, known, most)) if known else ()))
        return terms[0], terms[1]

    def factors(self) -> tuple[Factored, Factored] | None:
        factors = [factor_sets(e.sets(e.corpus)) for e in self.estimators if isinstance(e, SetEstimator)]
        return (factors[0], factors[1]) if factors else None

    def compare(self, left: int, right: int) -> tuple[Overlap, Overlap]:
        """The trace for two items of the corpus, by their positions."""
        overlaps: list[Overlap] = []
        for estimator in self.estimators:
            ours, theirs = estimator.corpus[left], estimator.corpus[right]
            matches, total = estimator.trace(ours, theirs)
            others = estimator.through(ours, theirs)
            ways = [*product(ours, theirs), *product(theirs, ours), *product((*ours, *theirs), others)]
            links = {pair: self.judgements[pair] for pair in ways if pair in self.judgements}
            shown = _judgeable(ours), _judgeable(theirs)
            unsaid = (self.decompositions[item].inferred if overlaps else () for item in (left, right))
            overlaps.append(
                Overlap(
                    len(matches),
                    total,
                    *shown,
                    matches=tuple(dict.fromkeys(matches)) if all(shown) else (),
                    examples=tuple(others),
                    links=tuple(Link(*pair, found.probability, found.reason) for pair, found in links.items()),
                    inferred=tuple(
                        tuple(map(side.index, clauses)) for side, clauses in zip(shown, unsaid, strict=True)
                    ),
                )
            )
        return overlaps[0], overlaps[1]

    def _decompose(self, items: Sequence[Passage | str]) -> tuple[Sequence[Decomposition], list[list[Clauses]]]:
        """Each item's decomposition; then everyone's premises, and everyone's conclusion."""
        passages = list(map(_as_passage, items))
        parts = self._decomposer.decompose(passages)
        lacking = [(f"{_LACKING}{passage.topic}{passage}",) for passage in passages]
        return parts, [
            [tuple(dict.fromkeys(getattr(part, name))) or none for part, none in zip(parts, lacking, strict=True)]
            for name in ("premises", "conclusion")
        ]

    def _entailments(self, family: Sequence[Clauses], known: Sequence[str], most: int) -> dict[Pair, Judgement]:
        judge = self._judge
        pairs = candidates(list(map(_judgeable, family)), known, self.measure.encoder, most)
        if self._kind.mutual:
            matched = mutual(judge, pairs).items()
            return {way: found for (a, b), both in matched for way, found in zip([(a, b), (b, a)], both, strict=True)}
        # The corpus stays as it was fitted, so what its clauses entail of unseen ones is not asked.
        fitted = set(known)
        pairs = [way for a, b in pairs for way in ((a, b), (b, a)) if way[0] not in fitted]
        return {pair: found for pair, found in zip(pairs, judge.judge(pairs), strict=True) if found.entails}


def _judgeable(clauses: Clauses) -> Clauses:
    return tuple(clause for clause in clauses if not clause.startswith(_LACKING))


def _as_passage(item: object) -> Passage:
    if isinstance(item, Passage | str):
        return item if isinstance(item, Passage) else Passage(item)
    raise InputError(f"NLI mode takes English, not {type(item).__name__}", "Formulas are for exact mode.")
