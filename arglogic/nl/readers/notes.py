"""Make a step's argument, with the background that it needs and the notes that bear on its verdict."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from arglogic.errors import LimitError
from arglogic.logic.language import AND, NUMBER, Atom, Formula, Kind, Legend, Note, Term, atom, split, symbols_of
from arglogic.logic.solving import Answer, Reply, ask
from arglogic.logic.syntax import Argument
from arglogic.nl.english import Reading, Statement
from arglogic.nl.feedback import in_english
from arglogic.nl.readers.steps import WORK_LIMIT
from arglogic.nl.text import CleanText, as_sentence, clipped

# What these leave closed or apart can only hide a proof, so they do not matter once there is one.
_LOSING = frozenset({Kind.CLOSED, Kind.NEAR_MISS, Kind.NOT_DEDUCTIVE})
# These may have added to what a sentence says, which matters only if a proof rests on it.
_ADDING = frozenset({Kind.TENSE, Kind.UNSAFE, Kind.SUPPOSITION})
# These may have done either.
_CHANGING = frozenset({Kind.AMBIGUOUS, Kind.PRONOUN, Kind.WORDING, Kind.DISAGREEMENT})


def argument_of(
    text: CleanText,
    reading: Reading,
    premises: list[Statement],
    conclusion: Statement,
    idle: Sequence[Statement],
    more: Sequence[Note],
) -> Argument:
    """`idle` are the premises that no other step needs, and `more` the notes on the passage as a whole."""
    background = _bearing_on([*premises, conclusion], reading.background)
    notes = [(statement, note) for statement in (*premises, conclusion) for note in statement.notes]
    notes += [(conclusion, note) for note in _about_the_whole(text, premises, conclusion)]
    may_qualify = [statement for statement in idle if statement.may_qualify]
    answer = None
    if background or may_qualify or any(note.kind in _LOSING | _ADDING | _CHANGING for _, note in notes):
        answer = _answer([*premises, *background], conclusion)
    settled = answer is not None and answer.answer in (Reply.YES, Reply.NO)
    support = [(*premises, *background)[position] for position in answer.support] if answer is not None else []
    if settled:
        background = [statement for statement in background if any(statement is used for used in support)]
    elif answer is None or answer.answer is Reply.INCONSISTENT:
        support = premises
    notes += [(statement, note) for statement in background for note in statement.notes]
    used = {id(statement) for statement in (*support, conclusion)}

    def bears(statement: Statement, kind: Kind) -> bool:
        if answer is None or answer.answer is Reply.INCONSISTENT:
            return True
        if settled:
            return kind not in _LOSING and (kind not in _ADDING | _CHANGING or id(statement) in used)
        return kind not in _ADDING or statement is conclusion

    kept = [note for statement, note in notes if bears(statement, note.kind)]
    for statement in may_qualify:
        if settled and id(statement) not in used:
            said = f'"{clipped(statement.source)}" plays no part here, but may take back or narrow another premise.'
            kept.append(text.note(Kind.QUALIFICATION, said, statement.sentence.span))
    kept += [Note(Kind.ASSUMED, f"It goes without saying: {statement.source}") for statement in background]
    statements = [*premises, *background, conclusion]
    formulas = [formula_of(statement) for statement in statements]
    return Argument(
        formulas[:-1],
        formulas[-1],
        meanings=Legend(reading.meanings).about(formulas, with_symbols=True),
        sources=[statement.source for statement in statements],
        notes=[*kept, *more],
    )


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
    if (
        not candidates
        or (without := _answer([*premises, *reading.background], question)) is None
        or without.answer is not Reply.UNKNOWN
    ):
        return []
    answer = _answer([*candidates, *premises, *reading.background], question)
    needed = [candidates[p] for p in (() if answer is None else answer.support) if p < len(candidates)]
    for statement in needed:
        said = f"The answer rests on what the text takes for granted, and does not say: {statement.source}"
        statement.notes = [text.note(Kind.UNSAFE, said, statement.sentence.span)]
    return needed


def _memberships(premises: Sequence[Formula], asked: Formula) -> list[Formula]:
    """For a noun that restricts several rules and is said of nothing, that the things which the question names are
    such.
    """
    rules = [
        premise for premise in premises if premise.operator == "forall" and premise.operands[0].operator == "implies"
    ]
    nouns = Counter(split(rule.operands[0].operands[0], AND)[0] for rule in rules)
    uses = (
        Counter(
            part.predicate for formula in (*premises, asked) if formula.operator != "exists" for part in formula.walk()
        )
        if nouns
        else Counter()
    )
    names = [
        symbol.name for symbol in symbols_of([asked]) if not (symbol.is_predicate or symbol.arity or symbol.is_number)
    ]
    unsaid = [
        noun
        for noun, times in nouns.items()
        if len(noun.terms) == 1 and 1 < times == uses[noun.predicate] and str(noun.predicate).startswith("_ is ")
    ]
    return [atom(str(noun.predicate), Term(name)) for noun in unsaid for name in names[:1]] if len(unsaid) == 1 else []


def formula_of(statement: Statement) -> Formula:
    assert statement.formula
    return statement.formula


def _answer(premises: Sequence[Statement], conclusion: Statement) -> Answer | None:
    with suppress(LimitError):
        return ask(list(map(formula_of, premises)), formula_of(conclusion), work_limit=WORK_LIMIT)
    return None


def _bearing_on(statements: Sequence[Statement], background: Sequence[Statement]) -> list[Statement]:
    """The background that is about these statements' own things and predicates."""
    if not background:
        return []
    symbols = set(symbols_of(map(formula_of, statements)))
    return [
        statement
        for statement in background
        if (own := symbols_of([formula_of(statement)]))
        and all(s in symbols for s in own if not s.is_predicate)
        and (any(s in symbols for s in own if s.is_predicate) or not any(s.is_predicate for s in own))
    ]


def _about_the_whole(text: CleanText, premises: Sequence[Statement], conclusion: Statement) -> list[Note]:
    drawn, notes = formula_of(conclusion), []
    given = {
        symbol.name for symbol in symbols_of(map(formula_of, premises)) if symbol.is_predicate or " " in symbol.name
    }
    concluded = [symbol.name for symbol in symbols_of([drawn]) if symbol.is_predicate or NUMBER in symbol.name]
    may_be_tautology = not premises and len(drawn.atoms) < sum(isinstance(step, Atom) for step in drawn.postfix)
    if concluded and given.isdisjoint(concluded) and not may_be_tautology:
        said = (
            f'This is not deductive as written: "{clipped(conclusion.source)}" shares no statement with its premises.'
        )
        notes.append(text.note(Kind.NOT_DEDUCTIVE, said, conclusion.sentence.span))
    if (
        len(premises) > 1
        and premises[0].formula == drawn
        and premises[0].role == "given"
        and conclusion.role == "concluded"
    ):
        said = f'"{clipped(premises[0].source)}" is read as a premise, but may only announce the conclusion.'
        notes.append(text.note(Kind.CIRCULAR, said, premises[0].sentence.span))
    for premise in premises:
        if premise.role == "concluded" and conclusion.role == "concluded":
            notes.append(
                text.note(
                    Kind.EARLIER_STEP, f'An earlier step holds: "{clipped(premise.source)}"', premise.sentence.span
                )
            )
    return notes
