"""From a passage's sentences to its statements, each with its formula, its part in the passage, and its notes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeGuard

from arglogic.logic.language import CAVEATS, TOP, Formula, Kind, Note, negate, substitute, without_double_negation
from arglogic.logic.solving import Budget
from arglogic.nl.english import background, lexicon, words
from arglogic.nl.english.atoms import Atoms
from arglogic.nl.english.chart import Chart
from arglogic.nl.english.costs import LAST_RESORT
from arglogic.nl.english.entities import Scope
from arglogic.nl.english.grammar import GRAMMAR
from arglogic.nl.english.meaning import Meanings
from arglogic.nl.english.mentions import Mention, Postulate
from arglogic.nl.english.near_misses import near_misses
from arglogic.nl.english.parsing import Parsed, parse_all
from arglogic.nl.english.patterns import At
from arglogic.nl.english.phrases import Closed, Except, If, Noun, Part, Phrase, Role
from arglogic.nl.english.pronouns import resolve
from arglogic.nl.english.synonyms import Unified, unify
from arglogic.nl.english.usage import Usage
from arglogic.nl.text import CleanText, Sentence, Span, clipped

_ROLES: dict[str, Role] = {"conclusion": "concluded", "answer": "concluded", "supposition": "supposed"}
# A sentence with one of these may take back or narrow another.
_HEDGES = {lexicon.word_stem(word) for word in (*words.ATTITUDES - {"show", "know", "prove"}, "far", "if", "long")}
_QUALIFYING = words.word_set(
    "except exception exceptions exempt excluded apply applies override overrides overridden waived suspended repealed "
    "revoked cancelled outdated obsolete instead however rule policy lie lied lying mistaken mistake joke "
    "wrong false untrue"
)


@dataclass(frozen=True, eq=False)
class Statement:
    sentence: Sentence
    source: str
    role: Role
    formula: Formula | None
    """None for a "yes", a "no", an aside, and a mere "here is why"."""
    notes: tuple[Note, ...] = ()
    words: str = ""
    """Its own words, without a "so" or the rest of its sentence."""
    may_qualify: bool = False
    """It looks as if it takes back or narrows another statement."""
    is_general: bool = False
    """It is about "birds" or "a bird", and so allows exceptions."""
    is_default: bool = False
    """It is background that holds only as a rule."""

    def with_notes(self, *notes: Note) -> "Statement":
        return replace(self, notes=(*self.notes, *notes))


class Reading(NamedTuple):
    statements: list[Statement]
    background: list[Statement]
    """What goes without saying: that the order is an order, and that Ann is not Bob."""
    presupposed: list[Statement]
    """That Ann has friends, if something is said of all of them."""
    meanings: dict[str, str]


def read_statements(text: CleanText, sentences: Sequence[Sentence], as_worded: bool = False) -> Reading:
    """Unless `as_worded`, wordings that say the same get one form, as "is closed" and "is not open" do."""
    return _Reader(text, sentences).reading(as_worded)


class _Rule(NamedTuple):
    """An earlier statement, as an exception to it needs it."""

    number: int
    mentions: list[Mention]
    scope: Scope | None


class _Reader:
    def __init__(self, text: CleanText, sentences: Sequence[Sentence]) -> None:
        self._text, self._sentences = text, sentences
        self._words, parsed = parse_all(text.text, sentences)
        self._parsed = [_with_role(one, sentence) for one, sentence in zip(parsed, sentences, strict=True)]
        links = resolve(self._words, self._parsed)
        bound = (
            [
                link.referent.at
                for one in self._parsed
                for position in range(*one.at)
                if (link := links.get(position))
                and link.referent
                and one.at.start <= link.referent.at.start < one.at.end
            ]
            if links
            else []
        )
        self._meanings = Meanings(
            self._words, links, Usage(self._words, [p for one in self._parsed for p in one.parts], bound)
        )
        self._statements: list[Statement] = []
        self._rules: list[_Rule] = []
        self._narrowed: dict[int, tuple[Formula | None, list[Except]]] = {}
        """For a rule with exceptions, its formula without them."""

    def reading(self, as_worded: bool) -> Reading:
        meanings = self._meanings
        for sentence, parsed in zip(self._sentences, self._parsed, strict=True):
            meanings.sentence_end = parsed.at.end
            for part in parsed.parts:
                self._take(sentence, parsed, part)
        count = len(self._statements)
        described, groups = background.descriptions(meanings, count), background.groups(meanings, count)
        concluded = {n for n, statement in enumerate(self._statements) if statement.role in ("concluded", "asked")}
        unified = Unified(meanings.mentions, [], []) if as_worded else unify(meanings.mentions)
        atoms = Atoms(unified, concluded, meanings.listed)
        distinct, too_many = background.distinct_names(atoms)
        notes: defaultdict[int, list[Note]] = defaultdict(list)
        near = near_misses(meanings.mentions, atoms, concluded)
        for number, note in (*meanings.notes, *unified.notes, *atoms.notes, *too_many, *near):
            own = notes[number := min(number, count - 1)]
            placed = self._placed(note, self._statements[number])
            if note.kind is not Kind.NEAR_MISS or all(o.kind is not note.kind or o.span != placed.span for o in own):
                own.append(placed)

        def finished(formula: Formula) -> Formula:
            return without_double_negation(substitute(formula, atoms.formulas))

        def stated(postulates: Iterable[Postulate]) -> list[Statement]:
            by_formula = {finished(postulate.formula): postulate for postulate in postulates}
            return [self._stated(postulate, formula) for formula, postulate in by_formula.items()]

        statements = [
            replace(each, formula=each.formula and finished(each.formula), notes=tuple(notes[number]))
            for number, each in enumerate(self._statements)
        ]
        return Reading(statements, stated((*described, *atoms.postulates, *distinct)), stated(groups), atoms.meanings)

    def _stated(self, postulate: Postulate, formula: Formula) -> Statement:
        sentence = self._statements[postulate.statement].sentence
        notes = (self._text.note(Kind.UNSAFE, postulate.doubt, sentence.span),) if postulate.doubt else ()
        return Statement(sentence, postulate.source, "given", formula, notes, is_default=postulate.is_default)

    def _take(self, sentence: Sentence, parsed: Parsed, part: Part) -> None:
        meanings, phrase = self._meanings, part.statement
        meanings.statement, meanings.concluded = len(self._statements), part.role == "concluded"
        meanings.asked = part.role == "asked"
        source = self._text.words(sentence.span)
        if isinstance(phrase, Except) and phrase.rule is None:
            if self._add_exception(phrase, source):
                return
            phrase = self._literal(parsed)
            if not phrase:
                meanings.say(Kind.QUALIFICATION, "it is not clear which rule this is an exception to", part.at)
                phrase = Closed(part.at, "unread")
        elif _is_otherwise(phrase) and self._add_otherwise(phrase, source):
            return
        if phrase is None:
            self._statements.append(Statement(sentence, source, part.role, None))
            return
        start = len(meanings.mentions)
        phrase = Closed(part.at, "unread") if _is_otherwise(phrase) else phrase
        formula = meanings.whole(phrase, is_condition=part.link == "if")
        said = {word.key for word in self._words[part.at.start : part.at.end]}
        points_back = any(
            isinstance(p, Noun) and p.determiner == "pronoun" and p.words[0].key in ("this", "that")
            for p in phrase.walk()
        )
        if formula == TOP and part.role != "asked":  # it is just a calculation, which is checked by itself
            self._statements.append(Statement(sentence, source, "calculated", None))
            return
        self._statements.append(
            Statement(
                sentence,
                source,
                part.role,
                formula,
                words=self._text.words(self._span(phrase.at)),
                may_qualify=part.contrasts or points_back or not said.isdisjoint(_QUALIFYING),
                is_general=meanings.statement in meanings.general,
            )
        )
        if part.role == "given":
            self._rules.append(_Rule(meanings.statement, meanings.mentions[start:], meanings.first_bound))
        self._note_doubts(parsed, part, said)

    def _note_doubts(self, parsed: Parsed, part: Part, said: set[str]) -> None:
        meanings = self._meanings
        if parsed.doubt:
            meanings.say(Kind.AMBIGUOUS, parsed.doubt, parsed.at)
        if part.link == "remark":
            is_hedge = "as" in said and any(lexicon.word_stem(key) in _HEDGES for key in said)
            if part.role == "given" and not is_hedge:
                meanings.say(Kind.ASSUMED, "A remark between commas is set aside.", part.at)
            else:
                meanings.say(Kind.UNSAFE, "the remark between commas is set aside", part.at)
        if part.link == "knows":
            meanings.say(Kind.ASSUMED, "What someone knows is so.", part.at)
        if part.doubt:
            meanings.say(Kind.UNSAFE, part.doubt, part.at)

    def _literal(self, parsed: Parsed) -> Phrase | None:
        """ "Bob is exempt", as a plain statement."""
        plain = Chart(GRAMMAR, self._words, parsed.at, Budget(), LAST_RESORT).whole("Statement")
        return plain[0].value if plain and self._speaks_of_exemption(parsed.at) else None

    def _speaks_of_exemption(self, at: At) -> bool:
        """Whether another sentence has "exempt" as a predicate of its own."""
        own = {word.key for word in self._words[at.start : at.end]} & {"exempt", "exempted", "excluded"}
        others = (
            one for one in self._parsed if one.at != at and not any(isinstance(p.statement, Except) for p in one.parts)
        )
        return bool(own) and any(word.key in own for one in others for word in self._words[one.at.start : one.at.end])

    def _add_exception(self, phrase: Except, source: str) -> bool:
        """Narrow the latest rule that shares a word with the exception, or else the latest of all."""
        meanings = self._meanings
        rules = [
            rule
            for rule in self._rules
            if ((formula := self._statements[rule.number].formula) and formula.operator in ("forall", "implies"))
            or rule.number in self._narrowed
        ]
        if not rules or self._speaks_of_exemption(phrase.at):
            return False
        said = {word.key for word in self._words[phrase.exception.at.end : phrase.at.end]} - words.FUNCTION_WORDS
        named = [rule for rule in rules if said & set(self._statements[rule.number].source.lower().rstrip(".").split())]
        rule = (named or rules)[-1]
        statement = self._statements[rule.number]
        meanings.statement = rule.number
        base, exceptions = self._narrowed.get(rule.number, (statement.formula, []))
        formula = base and meanings.excepted(base, rule.mentions, rule.scope, [*exceptions, phrase])
        if formula is None:
            meanings.statement = len(self._statements)
            return False
        self._narrowed[rule.number] = base, [*exceptions, phrase]
        if not named and (len(rules) > 1 and rule.number < len(self._statements) - 1):
            meanings.say(
                Kind.QUALIFICATION,
                f'"{clipped(source)}" is taken to be an exception to this rule, and to no other',
                phrase.at,
            )
        elif len(rules) > 1:
            meanings.say(
                Kind.ASSUMED, f'"{clipped(source)}" is an exception to "{clipped(statement.source)}"', phrase.at
            )
        self._statements[rule.number] = replace(
            statement, formula=formula, source=f"{statement.source} {source}", words=f"{statement.words}. {source}"
        )
        return True

    def _add_otherwise(self, phrase: If, source: str) -> bool:
        """ "If A, B. Otherwise, C." """
        meanings, previous = self._meanings, self._statements[-1].formula if self._statements else None
        if not previous or previous.operator != "implies":
            return False
        condition = negate(previous.operands[0])
        self._statements.append(
            Statement(
                self._statements[-1].sentence,
                source,
                "given",
                condition.implies(meanings.meaning(phrase.result, Scope().inside())),
            )
        )
        return True

    def _placed(self, note: Note, statement: Statement) -> Note:
        """With the statement's own words before a caveat, and with the span in characters."""
        text = note.text
        if note.kind in CAVEATS:
            text = f'In "{clipped(statement.source)}", {text.removesuffix(".")}.'
        return self._text.note(note.kind, text, self._span(At(*(note.span or (0, 0)))))

    def _span(self, at: At) -> Span:
        start = min(at.start, len(self._words) - 1)
        return self._words[start].span[0], self._words[max(start, at.end - 1)].span[1]


def _is_otherwise(phrase: Phrase | None) -> TypeGuard[If]:
    """A sentence that starts with "otherwise" has no words for its condition."""
    return isinstance(phrase, If) and phrase.condition.at.start == phrase.condition.at.end


def _with_role(parsed: Parsed, sentence: Sentence) -> Parsed:
    """A label such as "Conclusion:" counts as a word such as "so" does."""
    role, parts = _ROLES.get(sentence.role), parsed.parts
    if role and parts and all(part.role == "given" for part in parts):
        return parsed._replace(parts=(*parts[:-1], replace(parts[-1], role=role)))
    return parsed
