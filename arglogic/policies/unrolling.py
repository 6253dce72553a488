"""Turn a rulebook with lists and ranges into a plain one, for lists of given lengths.

A rule for each member becomes a rule a member, and `weight(b)` becomes a variable such as `bags_2_weight`. Where a
list's length is not known, all that speaks of the list becomes a variable that no case gives, so that it stays open.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count, product

from arglogic.errors import InputError
from arglogic.logic.language import (
    BOTTOM,
    TOP,
    TRUTH,
    Atom,
    Comparison,
    Formula,
    Member,
    Quantifier,
    Sort,
    Symbol,
    Term,
    as_test,
    atom,
    expand,
    formula_of,
    members_of,
    no_point,
    of_member,
    operators,
    symbols_of,
    terms_of,
    with_operands,
)
from arglogic.policies.rulebook import MAX_RULES, Rule, Rulebook, Unread, Variable

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_USUAL_LENGTH, _LONGEST, _MOST_UNROLLINGS = 3, 8, 64  # in a review
_MOST_KEPT = 16


def unrolled(rulebook: Rulebook, lengths: Mapping[str, int]) -> Rulebook:
    """A plain rulebook is given back as it is. Raises `InputError` if a rule does not fit, or past a limit."""
    if rulebook.is_plain:
        return rulebook
    key = frozenset(lengths.items())
    if (plain := rulebook.unrollings.get(key)) is None:
        if len(rulebook.unrollings) >= _MOST_KEPT:
            rulebook.unrollings.clear()
        plain = rulebook.unrollings[key] = _newly_unrolled(rulebook, lengths)
    return plain


def _newly_unrolled(rulebook: Rulebook, lengths: Mapping[str, int]) -> Rulebook:
    unrolling = _Unrolling(rulebook, lengths)
    if sum(lengths.get(rule.each.list, 1) if rule.each else 1 for rule in rulebook.rules) > MAX_RULES:
        raise InputError(f"the lists are too long: their members would have over {MAX_RULES:,} rules")
    instances: dict[str, list[tuple[str, Rule]]] = {}
    for rule in rulebook.rules:
        try:
            instances[rule.id] = list(unrolling.instances(rule))
        except InputError as error:
            raise error.at(rule.id) from None
    rules = _with_priorities(rulebook, instances)
    unread = (
        Unread(quote, tuple(name for outcome in outcomes for name in unrolling.names_of(outcome)))
        for quote, outcomes in rulebook.unread
    )
    return Rulebook(
        unrolling.variables, rules, tuple(unread), placeholders=unrolling.placeholders, source=rulebook, lengths=lengths
    )


def plain_formula(formula: Formula, rulebook: Rulebook) -> Formula:
    """A formula as it was written, in the variables of an unrolled rulebook. It is open if it needs a missing list."""
    unrolling = _Unrolling(rulebook.source or rulebook, rulebook.lengths)
    for name in rulebook.open_lists:
        is_of_a_member = any(re.match(rf"{name}_[0-9]", part.name) for part in symbols_of([formula]))
        if is_of_a_member or unrolling.unknown_list_in(formula) == name:
            return atom(next(first for first, own_list in rulebook.placeholders.items() if own_list == name))
    return unrolling.plain(formula, {}, keeps_conditionals=True)


def unrolled_names(rulebook: Rulebook, name: str) -> list[str]:
    """The variables of an unrolled rulebook that a variable of its source became."""
    return _Unrolling(rulebook.source, rulebook.lengths).names_of(name) if rulebook.source else [name]


def written_name(rulebook: Rulebook, name: str) -> str:
    """The other way: `weight` for `bags_2_weight`."""
    source = rulebook.source
    if not source or name in source.variables:
        return name
    return max((field for field in source.list_of if name.endswith(f"_{field}")), key=len, default=name)


def longest_to_review(*rulebooks: Rulebook) -> int:
    """One more than any position or count that the rules name, within what can be tried."""
    lists = {name for rulebook in rulebooks for name in rulebook.open_lists}
    longest = max([_USUAL_LENGTH, *(number + 1 for rulebook in rulebooks for number in _counts_named(rulebook))])
    longest = min(longest, _LONGEST)
    while longest > 1 and (longest + 1) ** len(lists) > _MOST_UNROLLINGS:
        longest -= 1
    return longest


def _counts_named(rulebook: Rulebook) -> Iterator[int]:
    """The whole numbers beside a position or a count, or beside an outcome that is worked out from one."""
    counting = {"position", "count", "#count"}
    steps = [(rule, step) for rule in rulebook.rules for step in (*rule.condition.postfix, *rule.result.postfix)]
    names = [(rule, step, {part.name for term in terms_of(step) for part in term.walk()}) for rule, step in steps]
    results = [(rule.outcome, own) for rule, step, own in names if step is rule.result.postfix[0]]
    while more := {outcome for outcome, own in results if own & counting} - counting:
        counting |= more
    for _, _, own in names:
        if own & counting:
            yield from (int(name) for name in own if name.isdigit())


def lengths_to_review(*rulebooks: Rulebook) -> list[dict[str, int]]:
    """The shortest lists come first."""
    lists = sorted({name for rulebook in rulebooks for name in rulebook.open_lists})
    if 2 ** len(lists) > _MOST_UNROLLINGS:
        raise InputError("there are too many lists to review together")
    every_way = product(range(longest_to_review(*rulebooks) + 1), repeat=len(lists))
    return [dict(zip(lists, lengths, strict=True)) for lengths in sorted(every_way, key=sum)]


def _with_priorities(rulebook: Rulebook, instances: Mapping[str, list[tuple[str, Rule]]]) -> tuple[Rule, ...]:
    """A rule overrides another's instances about the same outcome. Two rules for one list do so member by member."""
    about: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for id, own in instances.items():
        for member, instance in own:
            about[id, instance.outcome].append((member, instance.id))
    rules = []
    for rule in rulebook.rules:
        for member, instance in instances[rule.id]:
            overrides = []
            for other in map(rulebook.by_id.__getitem__, rule.overrides):
                is_same_list = bool(rule.each and other.each and rule.each.list == other.each.list)
                rivals = about[other.id, instance.outcome]
                overrides += [id for theirs, id in rivals if theirs == member or not is_same_list]
            rules.append(instance._replace(overrides=tuple(overrides)))
    return tuple(rules)


class _Unrolling:
    def __init__(self, rulebook: Rulebook, lengths: Mapping[str, int]) -> None:
        self._rulebook = rulebook
        self._supplied = {
            name: [Term(f"{name}_{position}") for position in range(1, lengths[name] + 1)]
            for name in rulebook.open_lists
            if name in lengths
        }
        self._unknown = [name for name in rulebook.open_lists if name not in lengths]
        self._members = {
            name: members_of(name, rulebook.declarations, self._supplied)
            for name, sort, _ in rulebook.variables.values()
            if sort.kind == "list" and name not in self._unknown
        }
        self._terms = {name: {member.term for member in members} for name, members in self._members.items()}
        self._numbers = count(1)
        self.placeholders: dict[str, str] = {}
        self.variables: dict[str, Variable] = {}
        for variable in rulebook.variables.values():
            for own in self._variables_for(variable):
                if self.variables.setdefault(own.name, own) is not own:
                    raise InputError(f"{own.name} is declared, and is also the name of a member's value")
        for name in self._unknown:
            self._open(name, TRUTH)  # for any question about the list
        for _, sort, _ in rulebook.variables.values():
            if sort.is_point:
                self.variables[no_point(sort)] = Variable(no_point(sort), sort, "")
                self.placeholders[no_point(sort)] = ""

    def _variables_for(self, variable: Variable) -> Iterator[Variable]:
        name, sort, meaning = variable
        if list_name := self._rulebook.list_of.get(name):
            for member in self._members.get(list_name, ()):
                who = self._in_words(member, list_name)
                said = of_member(meaning or name.replace("_", " "), list_name, who)
                yield Variable(f"{member.term.name}_{name}", sort, said)
        elif name not in self._members:
            yield variable

    def _in_words(self, member: Member, list_name: str) -> str:
        if list_name not in self._supplied:
            return member.term.text
        return f"the {_ordinal(member.position)} {self._noun_for(list_name)}"

    def _noun_for(self, list_name: str) -> str:
        """For one member: the word in a meaning such as "a bag's weight"."""
        for name, own_list in self._rulebook.list_of.items():
            found = re.match(r"(?i)(?:an?|each|the) (\w+)['’]s\b", self._rulebook.variables[name].meaning)
            if found and own_list == list_name:
                return found[1]
        return f"of the {list_name.replace('_', ' ')}"

    def names_of(self, name: str) -> list[str]:
        return [variable.name for variable in self._variables_for(self._rulebook.variables[name])]

    def instances(self, rule: Rule) -> Iterator[tuple[str, Rule]]:
        """Each with the name of its member, if it has one."""
        if not rule.has_ranges:
            yield "", rule
            return
        plain = rule._replace(each=None, has_ranges=False)
        if not rule.each:
            yield "", self._instance(plain, {})
        elif members := self._members.get(rule.each.list):
            for member in members:
                named = plain._replace(id=f"{rule.id} for {member.term}", origin=rule.id)
                yield member.term.name, self._instance(named, {rule.each.variable: member})
        elif rule.outcome not in self._rulebook.list_of:  # it is an outcome, even if no member's rule gives it
            yield "", self._without_members(plain, rule.each.list)

    def _instance(self, rule: Rule, bindings: Mapping[str, Member]) -> Rule:
        condition = self.plain(self._without_unknown_lists(rule.condition), bindings)
        step = rule.result.postfix[0]
        if not isinstance(step, Comparison):
            return rule._replace(condition=condition, result=self.plain(rule.result, bindings))
        value = self._value_without_unknown_lists(step.right, self._rulebook.variables[rule.outcome].sort)
        left, right = (self._plain_term(side, bindings) for side in (step.left, value))
        return rule._replace(condition=condition, result=Formula((Comparison(left, "=", right),)))

    def _without_unknown_lists(self, formula: Formula) -> Formula:
        """With a placeholder for each smallest part that speaks of one."""
        if not (unknown := self.unknown_list_in(formula)):
            return formula
        if formula.variable or not formula.operands:
            return atom(self._open(unknown, TRUTH))
        return with_operands(formula, *map(self._without_unknown_lists, formula.operands))

    def _value_without_unknown_lists(self, value: Term, sort: Sort) -> Term:
        if not (unknown := next((part.name for part in value.walk() if part.name in self._unknown), None)):
            return value
        if value.name != operators.CONDITIONAL:
            return Term(self._open(unknown, sort))
        test, *branches = value.arguments
        test = as_test(self._without_unknown_lists(formula_of(test)))
        return Term(value.name, (test, *(self._value_without_unknown_lists(branch, sort) for branch in branches)))

    def _plain_term(self, term: Term, bindings: Mapping[str, Member]) -> Term:
        """As an argument of a predicate, since an equation's sides may be swapped or compared when it is expanded."""
        return self.plain(Formula((Atom("value", (term,)),)), bindings).terms[0]

    def _without_members(self, rule: Rule, list_name: str) -> Rule:
        sort = self._rulebook.variables[rule.outcome].sort
        if list_name in self._unknown:
            condition = atom(self._open(list_name, TRUTH))
            value = rule.outcome if sort == TRUTH else self._open(list_name, sort)
        else:
            condition, value = BOTTOM, rule.outcome
        result = rule.result if sort == TRUTH else Formula((Comparison(Term(rule.outcome), "=", Term(value)),))
        return rule._replace(condition=condition, result=result)

    def unknown_list_in(self, formula: Formula) -> str | None:
        ranges = [step.range for step in formula.postfix if isinstance(step, Quantifier) and step.range]
        terms = [*ranges, *(term for step in formula.postfix for term in terms_of(step))]
        return next((part.name for term in terms for part in term.walk() if part.name in self._unknown), None)

    def _open(self, list_name: str, sort: Sort) -> str:
        """A new placeholder. No declared name can start so, and no member has the number 0."""
        name = f"{list_name}_0_{next(self._numbers)}"
        self.variables[name] = Variable(
            name, sort, f"something about {self._rulebook.meanings.get(list_name, list_name)}"
        )
        self.placeholders[name] = list_name
        return name

    def plain(self, formula: Formula, bindings: Mapping[str, Member], keeps_conditionals: bool = False) -> Formula:
        expanded = expand(formula, self._rulebook.declarations, self._supplied, bindings, keeps_conditionals)
        if expanded in (TOP, BOTTOM):
            return TOP if expanded == TOP else BOTTOM
        steps = []
        for step in expanded.postfix:
            if isinstance(step, Comparison):
                step = Comparison(self._flat(step.left), step.relation, self._flat(step.right))
            elif isinstance(step, Atom):
                step = Atom(*self._flat(Term(*step))[:2])
            steps.append(step)
        return Formula(tuple(steps))

    def _flat(self, term: Term) -> Term:
        """With a variable's name for each value of a member."""
        symbol = Symbol.of(term)
        if not (term.arguments and (list_name := self._rulebook.list_of.get(symbol.name))):
            return Term(term.name, tuple(map(self._flat, term.arguments)))
        if len(term.arguments) > 1 or term.arguments[0] not in self._terms.get(list_name, ()):
            raise InputError(f"{symbol.name} takes one member of {list_name}")
        return Term(f"{operators.PREDICATE if symbol.is_predicate else ''}{term.arguments[0]}_{symbol.name}")


def _ordinal(position: int) -> str:
    if position <= len(_ORDINALS):
        return _ORDINALS[position - 1]
    ending = "th" if position % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(position % 10, "th")
    return f"{position}{ending}"
