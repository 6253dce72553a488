"""Break debate text into short premises and the clauses of its conclusion."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from arglogic.errors import LimitError
from arglogic.logic.counting import prime_implicates
from arglogic.logic.formula import Formula, split
from arglogic.logic.steps import AND
from arglogic.nl.judge import Judge
from arglogic.nl.passage import Passage
from arglogic.nl.readback import in_english
from arglogic.nl.rules.clause import deny
from arglogic.nl.rules.lexicon import word_set
from arglogic.nl.rules.markers import AUXILIARY, are_clauses
from arglogic.nl.rules.questions import is_question, suppositions_and_statement
from arglogic.nl.rules.reader import looks_foreign, statements
from arglogic.nl.rules.tokens import tokenise, words_of, written
from arglogic.nl.sentences import as_sentence

logger = logging.getLogger("arglogic")

SIDE_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
"""Finding the side takes only two calls a text and counts for much, so it gets a larger model."""

_PLAIN_WORDS = 12
_JOINT = re.compile(r" (?:;|, and|, but|, which|, while|but|and) ")
_SCOPE = re.compile(r"\b(?:if|unless|when|whether|either|although|that)\b")
_PROPOSALS = word_set("abolish adopt allow ban end introduce legalise legalize prohibit stop subsidise subsidize")
_SUBJECTS = word_set("I it we they there this you he she")


@dataclass(frozen=True)
class Decomposition:
    premises: tuple[str, ...]
    conclusion: tuple[str, ...]
    """The clauses of its conjunctive normal form."""
    inferred: tuple[str, ...] = ()
    """Those of them that the text leaves unsaid."""


class Decomposer(Protocol):
    def decompose(self, passages: Sequence[Passage]) -> Sequence[Decomposition]: ...


@dataclass(frozen=True)
class LocalDecomposer:
    """Clauses come from the rules reader. Given a topic and no claim, the judge adds the side that is taken."""

    judge: Judge

    def decompose(self, passages: Sequence[Passage]) -> list[Decomposition]:
        if foreign := sum(looks_foreign(str(passage)) for passage in passages):
            logger.warning("%d of %d texts do not look like English", foreign, len(passages))
        undecided = [passage for passage in passages if re.search(r"\w", passage.topic or "") and not passage.claim]
        sides = dict(zip(undecided, self._sides(undecided), strict=True))
        return [_decomposed(passage, sides.get(passage)) for passage in passages]

    def _sides(self, passages: Sequence[Passage]) -> Iterator[str]:
        options = [_positions(passage.topic or "") for passage in passages]
        pairs = [(str(passage), option) for passage, both in zip(passages, options, strict=True) for option in both]
        # A text seldom entails its side outright, but it often contradicts the other.
        support = [verdict.probability - verdict.contradiction for verdict in self.judge.judge(pairs)]
        for (pro, con), in_favour, against in zip(options, support[::2], support[1::2], strict=True):
            yield "" if in_favour == against else pro if in_favour > against else con


def _positions(topic: str) -> tuple[str, str]:
    """A topic and its negation. One that only names a subject, as "Net neutrality" does, is for or against that."""
    topic = re.sub(r"(?i)^why (?:should )?|,? or not(?=\?)", "", topic.strip())
    phrase = tokenise(topic) or topic
    if is_question(topic, phrase) and re.match(AUXILIARY, phrase):
        topic = written(words_of(phrase := suppositions_and_statement(phrase, ())[1]))
    topic = topic.rstrip(".?!")
    if words_of(phrase)[0].lower() in _PROPOSALS:
        topic = f"we should {topic[0].lower()}{topic[1:]}"
    elif not are_clauses(phrase):
        topic = f"{topic} is a good thing"
    return as_sentence(topic), as_sentence(deny(topic))


def _decomposed(passage: Passage, side: str | None) -> Decomposition:
    found, meanings, _ = statements(passage)
    premises: list[str] = []
    conclusion: list[str] = []
    last = max((position for position, sentence in enumerate(found) if sentence.concluded), default=None)
    for position, sentence in enumerate(found):
        # The reader takes short, plain sentences apart well, but garbles long and loose ones.
        if sentence.phrase.count(" ") >= _PLAIN_WORDS or sentence.doubts:
            clauses = [as_sentence(written(words_of(part))) for part in _main_clauses(sentence.phrase)]
        else:
            parts = _cnf(sentence.formula) if position == last else split(sentence.formula, AND)
            clauses = [_sentence(part, meanings) for part in parts]
        (conclusion if position == last else premises).extend(clauses)
    inferred = (side,) if side and side not in conclusion else ()
    premises = premises if found else [str(passage)]  # a text that only asks a question
    return Decomposition((*dict.fromkeys(premises),), (*dict.fromkeys((*conclusion, *inferred)),), inferred)


def _main_clauses(phrase: str) -> list[str]:
    """Split where one main clause ends and another starts, and keep the author's words."""
    for joint in _JOINT.finditer(phrase):
        first, second = phrase[: joint.start()], phrase[joint.end() :]
        second = f"this {second}" if joint[0] == " , which " else second
        if _SCOPE.search(first):
            break
        if are_clauses(first, second) and (joint[0] != " and " or words_of(second)[0] in _SUBJECTS):
            return [first, *_main_clauses(second)]
    return [phrase]


def _cnf(formula: Formula) -> Sequence[Formula]:
    """A conditional is one clause as it stands, and reads better so."""
    clauses: list[Formula] = []
    for part in split(formula, AND):
        try:
            implicates = prime_implicates(part, work_limit=50_000) if len(part.atoms) > 2 else ()
        except LimitError:
            implicates = ()
        clauses += implicates if 1 < len(implicates) <= 12 else [part]
    return clauses


def _sentence(formula: Formula, meanings: Mapping[str, str]) -> str:
    return as_sentence(in_english(formula, meanings, quoting=False))
