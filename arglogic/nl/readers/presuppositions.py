"""What a question takes for granted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from arglogic.logic.language import AND, Formula, Kind, Term, atom, split, symbols_of
from arglogic.logic.solving import Reply
from arglogic.nl.english import Reading, Statement
from arglogic.nl.feedback import in_english
from arglogic.nl.readers.asking import answer_from, formula_of
from arglogic.nl.text import CleanText, as_sentence


def presupposed(text: CleanText, reading: Reading, premises: list[Statement], question: Statement) -> list[Statement]:
    """That a class has members, where a question is settled by that alone and takes it for granted.

    To ask whether all A are B is to suppose that there are A, which can only make the answer no. And to speak of "all
    of Ann's friends" is to suppose that she has some. And a text whose rules are all about students, and which never
    says who is one, supposes that of those whom it names.
    """
    candidates, asked = list(reading.presupposed), formula_of(question)
    if asked.operator == "forall" and asked.operands[0].operator == "implies":
        members = Formula.exists(str(asked.variable), asked.operands[0].operands[0])
        source = as_sentence(in_english(members, reading.meanings))
        candidates.append(Statement(question.sentence, source, "given", members))
    for membership in _memberships(list(map(formula_of, premises)), asked):
        candidates.append(
            Statement(question.sentence, as_sentence(in_english(membership, reading.meanings)), "given", membership)
        )
    background = [statement for statement in reading.background if not statement.is_default]
    if (
        not candidates
        or (without := answer_from([*premises, *background], question)) is None
        or without.answer is not Reply.UNKNOWN
    ):
        return []
    answer = answer_from([*candidates, *premises, *background], question)
    needed = [candidates[p] for p in (() if answer is None else answer.support) if p < len(candidates)]
    said = "The answer rests on what the text takes for granted, and does not say: "
    return [replace(each, notes=(text.note(Kind.UNSAFE, said + each.source, each.sentence.span),)) for each in needed]


def _memberships(premises: Sequence[Formula], asked: Formula) -> list[Formula]:
    """For a noun that restricts several rules and that nothing is said to be, that what the question names is such."""
    rules = [
        each.operands[0] for each in premises if each.operator == "forall" and each.operands[0].operator == "implies"
    ]
    conditions = [split(rule.operands[0], AND) for rule in rules]
    nouns = Counter(parts[0].predicate for parts in conditions if len(parts[0].terms) == 1)
    facts = [part for premise in premises for part in split(premise, AND) if not part.operands]
    said = {part.predicate for formula in (*facts, *(rule.operands[1] for rule in rules)) for part in formula.walk()}
    unsaid = [
        str(noun) for noun, times in nouns.items() if times > 1 and noun not in said and str(noun).startswith("_ is ")
    ]
    if len(unsaid) != 1 or any(part.predicate == unsaid[0] for part in split(asked, AND)):
        return []
    symbols = symbols_of([asked])
    return [atom(unsaid[0], Term(s.name)) for s in symbols if not (s.is_predicate or s.arity or s.is_number)]
