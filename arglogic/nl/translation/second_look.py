"""Have a fresh conversation say which situations the words allow. It sees no formula and no verdict.

What it says becomes a caveat, or takes away a premise that the text does not state. It never changes a formula.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from arglogic.errors import InputError, LimitError
from arglogic.logic.language import ASKED, Formula, Term, symbols_of
from arglogic.logic.solving import WORK_LIMIT, Budget, Reply, solver_for
from arglogic.nl.feedback import in_english, situation, term_in_words
from arglogic.nl.models import LLM, consult
from arglogic.nl.translation import prompts, replies
from arglogic.nl.translation.encoding import as_json, check_quote, numbered
from arglogic.nl.translation.lines import Encoding, Line, Outline, Part
from arglogic.nl.translation.outcomes import Outcome
from arglogic.nl.translation.probes import Probe, probes_for

_MOST_NAMES_APART = 8


class Opinion(NamedTuple):
    """What the second look says of one part."""

    answers: Sequence[tuple[Probe, str]]
    missed_condition: str
    missed_claim: str


class World(NamedTuple):
    """A situation that leaves a claim open, in English."""

    claim: Line
    words: str


class Look(NamedTuple):
    opinions: Mapping[Part, Opinion]
    unchecked: Sequence[Line]
    """Those for which no situations could be found."""
    refused: Sequence[Line]
    """What it does not grant: unstated premises, parts cut from a sentence, and what a question is taken to ask for."""
    ruled_out: Mapping[World, Part]


class _Questions(NamedTuple):
    probes: dict[Part, list[Probe]]
    assumptions: dict[Line, str]
    worlds: list[World]
    unchecked: list[Line]


def second_look(llm: LLM, outline: Outline, encoding: Encoding, outcomes: Sequence[Outcome]) -> Look:
    questions = _questions(outline, encoding, outcomes)
    parts = [*outline.given, *outline.claims]
    request = {
        "text": numbered(outline.given),
        **({"question": outline.question} if outline.question else {}),
        outline.kind if outline.kind in ("question", "options") else "steps": numbered(
            outline.claims, len(outline.given) + 1
        ),
        "sentences": [
            {"number": parts.index(part) + 1, "words": part.with_label, "situations": [str(p.facts) for p in probes]}
            for part, probes in questions.probes.items()
        ],
        "assumptions": list(questions.assumptions.values()),
        "worlds": [world.words for world in questions.worlds],
    }
    return consult(llm, prompts.SECOND_LOOK, as_json(request), replies.SecondLook, partial(_look, parts, questions))


def _questions(outline: Outline, encoding: Encoding, outcomes: Sequence[Outcome]) -> _Questions:
    """They are about the claims, the lines that their verdicts rest on, and the parts that got no formula."""
    meanings = encoding.meanings
    relied_on = {line for outcome in outcomes for line in (outcome.claim, *outcome.grounds)}
    lines = {line.part: line for line in (*encoding.premises, *encoding.claims)}
    questions = _Questions({}, {}, [], [])
    for part in (*outline.given, *outline.claims):
        line = lines.get(part)
        if line is None:
            questions.probes[part] = []
        elif ASKED in line.formula.terms:
            questions.assumptions[line] = f"the question asks for {term_in_words(line.formula.terms[0], meanings)}"
        elif line in relied_on and not (line.is_unread or part.false_equations):
            probes = probes_for(line.formula, line.words, meanings)
            if probes is None:
                questions.unchecked.append(line)
            else:
                questions.probes[part] = probes
    for line in (*encoding.premises, *encoding.claims):
        if line in relied_on and line.part and line.part.cut_from:
            questions.assumptions[line] = f'whoever writes "{line.part.cut_from}" asserts that "{line.words}"'
    # If one is refused, another may take its place in the proof.
    if any(line.part is None for outcome in outcomes if outcome.is_settled for line in outcome.grounds):
        questions.assumptions.update({line: in_english(line.formula, meanings) for line in encoding.unstated})
    failing = [outcome for outcome in outcomes if outcome.fails]
    for outcome in failing if outline.kind == "options" else failing[:1]:
        questions.worlds.extend(_worlds(outcome, outline, meanings))
    return questions


def _worlds(outcome: Outcome, outline: Outline, meanings: Mapping[str, str]) -> Iterator[World]:
    """The countermodel. A question is open both ways, so it has a model too."""
    claim = outcome.claim
    if outcome.result.reply is not Reply.UNKNOWN or ASKED in claim.formula.terms or claim.is_unread:
        return
    if claim.cites is not None:  # the lines that it does not cite may well rule it out
        return
    premises = [line.formula for line in outcome.pool]
    apart = _names_apart([*premises, claim.formula])
    solver = solver_for([*premises, claim.formula, *apart], Budget(work_limit=WORK_LIMIT))
    given, wished = list(map(solver.encode, premises)), list(map(solver.encode, apart))
    for case in [~claim.formula, claim.formula] if outline.kind in ("question", "options") else [~claim.formula]:
        assumptions = [*given, solver.encode(case)]
        try:
            if solver.satisfiable([*assumptions, *wished]) or solver.satisfiable(assumptions):
                yield World(claim, situation(solver.model(), meanings))
        except LimitError:
            return


def _names_apart(formulas: Sequence[Formula]) -> list[Formula]:
    """A smallest model makes Ann and Bob one thing, which no reader would."""
    parts = [part for formula in formulas for part in formula.walk()]
    if not any(part.variable for part in parts):
        return []
    arguments = {term for part in parts if part.operator == "atom" for term in part.terms if not term.sort.kind}
    names = [Term(s.name) for s in symbols_of(formulas) if not (s.is_predicate or s.arity or s.is_number)]
    things = [name for name in names if name in arguments][:_MOST_NAMES_APART]
    return [Formula.compare(first, "!=", second) for first, second in combinations(things, 2)]


def _look(parts: Sequence[Part], questions: _Questions, reply: replies.SecondLook) -> Look:
    numbers = [parts.index(part) + 1 for part in questions.probes]
    if [judged.number for judged in reply.sentences] != numbers:
        raise InputError(f'"sentences" must have one entry for each of the numbers {numbers}, in order')
    opinions = {}
    for (part, probes), judged in zip(questions.probes.items(), reply.sentences, strict=True):
        try:
            _check_count("answers", judged.answers, probes)
            check_quote(judged.missed_condition, part.with_label)
            check_quote(judged.missed_claim, part.with_label)
        except InputError as error:
            raise error.at(f"sentence {judged.number}") from None
        answers = list(zip(probes, judged.answers, strict=True))
        opinions[part] = Opinion(answers, judged.missed_condition.strip(), judged.missed_claim.strip())
    _check_count("assumptions", reply.assumptions, list(questions.assumptions))
    _check_count("worlds", reply.worlds, questions.worlds)
    if any(number is not None and not 1 <= number <= len(parts) for number in reply.worlds):
        raise InputError('each of "worlds" must be null, or the number of a sentence of the text')
    refused = [line for line, granted in zip(questions.assumptions, reply.assumptions, strict=True) if not granted]
    worlds = zip(questions.worlds, reply.worlds, strict=True)
    ruled_out = {world: parts[number - 1] for world, number in worlds if number is not None}
    return Look(opinions, questions.unchecked, refused, ruled_out)


def _check_count(name: str, answers: Sequence[object], asked: Sequence[object]) -> None:
    if len(answers) != len(asked):
        raise InputError(f'"{name}" must have {len(asked)} entries, and has {len(answers)}')
