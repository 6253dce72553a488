"""NLI mode: the similarity of English arguments, by what a judge and an encoder make of their clauses."""

import logging
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from arglogic.errors import InputError
from arglogic.kernel.matrices import Factored, Matrix
from arglogic.kernel.measure import Overlap
from arglogic.nl.debate.decomposition import Decomposer
from arglogic.nl.debate.estimators import ESTIMATORS
from arglogic.nl.debate.families import Models
from arglogic.nl.debate.graded import GradedCorpus
from arglogic.nl.debate.judged import JudgedCorpus
from arglogic.nl.debate.sides import SideJudge, Stance
from arglogic.nl.debate.topic_claims import takes_a_side, topic_of
from arglogic.nl.models import SIDE_MODEL, Encoder, Judge, LocalJudge
from arglogic.nl.text import Passage

logger = logging.getLogger("arglogic")

GRADED = "graded"


@dataclass(frozen=True)
class NLIMeasure:
    """A measure on English, in which a judge decides which clauses say the same. See docs/nli.md.

    Args:
        estimator: `"graded"`, which agrees best with people, `"closure"`, `"global"` or `"pairwise"`.
        judge: Who decides entailment. The default is a local model. A judge that is given also finds each text's side.
        decomposer: What splits a text into clauses.
        encoder: What finds the clauses that are near each other.
        topic: What is debated, for texts that name no topic.
        side_judge: Who gives a second opinion on sides and points. With the default judge it is a larger local model.

    Raises:
        InputError: If the estimator is not known.

    Example:
        >>> measure = NLIMeasure(judge=LocalJudge("cross-encoder/nli-deberta-v3-xsmall"))
        >>> text = "Cars are loud, so we should ban them."
        >>> similarity(text, text, measure=measure).score
        Fraction(1, 1)
    """

    estimator: str = GRADED
    judge: Judge | None = None
    decomposer: Decomposer | None = None
    encoder: Encoder = field(default_factory=Encoder, repr=False)
    _: KW_ONLY
    topic: str | None = None
    side_judge: Judge | None = None

    def __post_init__(self) -> None:
        if self.estimator not in (names := (GRADED, *ESTIMATORS)):
            raise InputError(f"the estimator must be one of {', '.join(names)}, not {self.estimator!r}")

    def compare(self, left: Passage | str, right: Passage | str) -> tuple[Overlap, Overlap]:
        """The overlap of two texts' premises, and that of their conclusions.

        The two are a corpus of their own here, so the score may differ from theirs in a larger one.

        Args:
            left: A passage, or English text.
            right: Another.

        Raises:
            InputError: If an item is not English.
            BackendError: If a model cannot be loaded or reached.

        Example:
            >>> small = LocalJudge("cross-encoder/nli-deberta-v3-xsmall")
            >>> measure = NLIMeasure(judge=small, topic="We should ban cars")
            >>> measure.compare("Cars are loud.", "Cars are loud.")[0].jaccard
            Fraction(1, 1)
        """
        return NLICorpus(self, [left, right]).compare(0, 1)

    def fit(self, items: Sequence[Passage | str]) -> "NLICorpus":
        """Prepare texts for comparing all with all, as `gram` and `LogicalEmbedding` do.

        Args:
            items: Passages, or English texts.

        Raises:
            InputError: If an item is not English.
            BackendError: If a model cannot be loaded or reached.

        Example:
            >>> small = LocalJudge("cross-encoder/nli-deberta-v3-xsmall")
            >>> measure = NLIMeasure(judge=small, topic="We should ban cars")
            >>> measure.fit(["Cars are loud.", "Shops need cars."]).terms()[0].shape
            (2, 2)
        """
        return NLICorpus(self, items)

    def sides(self, items: Sequence[Passage | str]) -> list[Stance | None]:
        """The side that each text is inferred to take, or None if it has no topic or states its claim.

        Args:
            items: Passages, or English texts.

        Raises:
            InputError: If an item is not English.
            BackendError: If a model cannot be loaded or reached.

        Example:
            >>> small = LocalJudge("cross-encoder/nli-deberta-v3-xsmall")
            >>> measure = NLIMeasure(judge=small, topic="We should ban cars")
            >>> measure.sides(["I oppose this.", Passage("It rains.", claim="It is wet.")])
            ['con', None]
        """
        passages, models = as_passages(items, self.topic), models_of(self)
        found = iter(models.side_judge.sides(list(filter(takes_a_side, passages)), self.encoder))
        return [next(found).stance if takes_a_side(passage) else None for passage in passages]


def local_measure(judge: str, threshold: float, sides: str, encoder: str) -> NLIMeasure:
    """The measure that `Models.names` describes."""
    second = None if sides == judge else LocalJudge(sides)
    return NLIMeasure(judge=LocalJudge(judge, threshold=threshold), encoder=Encoder(encoder), side_judge=second)


class NLICorpus:
    def __init__(self, measure: NLIMeasure, items: Sequence[Passage | str]) -> None:
        self.measure, self._models = measure, models_of(measure)
        passages = as_passages(items, measure.topic)
        self._topics = sorted({topic_of(passage) for passage in passages if not passage.claim})
        self.texts: GradedCorpus | JudgedCorpus = (
            GradedCorpus(self._models, passages)
            if measure.estimator == GRADED
            else JudgedCorpus(ESTIMATORS[measure.estimator], self._models, passages)
        )

    def state(self) -> dict[str, Any]:
        """What `restored` takes, as JSON."""
        settings = {"estimator": self.measure.estimator, "topic": self.measure.topic, "topics": self._topics}
        return {**settings, "models": self._models.names(), **self.texts.state()}

    @classmethod
    def restored(cls, measure: NLIMeasure, state: dict[str, Any]) -> "NLICorpus":
        """With no model called. It places unseen items, but has no traces."""
        corpus = cls(replace(measure, estimator=state["estimator"], topic=measure.topic or state.get("topic")), ())
        corpus._topics = state.get("topics", [])
        corpus.texts.restore(state)
        return corpus

    def terms(self, others: Sequence[Passage | str] | None = None) -> tuple[Matrix, Matrix]:
        if others is None:
            return self.texts.terms()
        passages, topics = as_passages(others, self.measure.topic), set(self._topics)
        if topics and (strays := [p for p in passages if not p.claim and topic_of(p) not in topics]):
            logger.warning(
                "%d of %d texts have %s, so their sides cannot be compared. The fitted texts have %s",
                len(strays),
                len(passages),
                "another topic" if topic_of(strays[0]) else "no topic",
                f'topics such as "{self._topics[-1]:.80}"' if any(topics) else "none",
            )
        return self.texts.terms(passages)

    def factors(self) -> tuple[Factored, Factored] | None:
        return self.texts.factors()

    def compare(self, left: int, right: int) -> tuple[Overlap, Overlap]:
        """The trace for two items of the corpus, by their positions."""
        return self.texts.compare(left, right)


def models_of(measure: NLIMeasure) -> Models:
    judge = measure.judge or LocalJudge()
    second = measure.side_judge or (None if measure.judge else LocalJudge(SIDE_MODEL))
    return Models(judge, measure.decomposer, measure.encoder, SideJudge(judge, second))


def as_passages(items: Sequence[object], topic: str | None) -> list[Passage]:
    passages = []
    for item in items:
        if not isinstance(item, Passage | str):
            raise InputError(f"NLI mode takes English, not {type(item).__name__}", "Formulas are for exact mode.")
        passage = item if isinstance(item, Passage) else Passage(item)
        passages.append(replace(passage, topic=topic) if topic and not passage.topic else passage)
    return passages
