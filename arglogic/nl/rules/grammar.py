"""The grammar of English logical structure: every rule, from the loosest construction to the tightest."""

import re

from arglogic.logic.formula import Formula, connect
from arglogic.logic.steps import OR
from arglogic.nl.rules import conditionals, connectives
from arglogic.nl.rules.markers import COMMA, HEDGE, IF, holds_clause, reports
from arglogic.nl.rules.skeleton import Skeleton, rule
from arglogic.nl.rules.tokens import GLUE, tokenise
from arglogic.nl.sentences import ALTERNATIVES, UNASSERTED


@rule(rf"\(([^ ]+{GLUE}[^ ]+)\)")
def brackets(skeleton: Skeleton, inner: str) -> Formula:
    return skeleton.parse(tokenise(inner.replace(GLUE, " ")))


@rule(r"(.+?) (?::|,(?= either | at least one)) ((?:either|if|at least one|exactly one|\S+ (?:\S+ )?either) .+)")
def preface(skeleton: Skeleton, opening: str, phrase: str) -> Formula | None:
    """As in "there are two options: either A or B"."""
    doubtful = re.search(rf"(?i)\b(?:{IF}|unless|either|not|could|might|may)\b", opening) or reports(opening)
    return skeleton.parse(phrase) if holds_clause(opening, phrase) and not doubtful else None


@rule(r"(?:([^;]+?) : )?(.+ ; .+)")
def listed(skeleton: Skeleton, heading: str | None, items: str) -> Formula | None:
    """A list need not assert its items, as under "there are two options:" or "the following are false:"."""
    options = re.split(rf"(?:{COMMA} or)? ; (?:or )?", items.removeprefix("either "))
    joined_by_or = " or ; " in items or (" ; or " in items and (heading or len(options) > 2))
    offered = heading and re.search(rf"(?i)\b(?:{ALTERNATIVES})\b", heading)
    if (offered or (joined_by_or and not heading)) and holds_clause(*options):
        if not joined_by_or:
            skeleton.doubts.append("the list is read as alternatives, of which at least one holds")
        return connect(OR, map(skeleton.parse, options))
    if offered or joined_by_or or (heading and re.search(rf"(?i)\b(?:{UNASSERTED})\b", heading)):
        return skeleton.closed(f"{heading} : {items}" if heading else items, "the list is kept as one statement")
    return None


@rule(r"(.+?) ; (.+)")
def semicolon(skeleton: Skeleton, first: str, second: str) -> Formula:
    if not holds_clause(first, second) or re.match("or |then ", second) or conditionals.awaits_consequent(first):
        return skeleton.parse(f"{first} , {second}")
    return skeleton.parse(first) & skeleton.parse(second)


@rule(rf"((?:{HEDGE.pattern})(?! or not).*)")
def hedge(skeleton: Skeleton, phrase: str) -> Formula:
    return skeleton.closed(phrase, "what is only possible or unknown is kept as one statement")


@rule(r"(?:although|though|even though|whereas) (.+?) , (.+)")
def although(skeleton: Skeleton, first: str, second: str) -> Formula | None:
    return skeleton.parse(first) & skeleton.parse(second) if holds_clause(first, second) else None


@rule(r"((?:after|before|until|while|where|wherever) .+ , .+ (?:and|or|but) .+)")
def circumstance(skeleton: Skeleton, phrase: str) -> Formula:
    return skeleton.closed(phrase, "what is said of one time or place is kept as one statement")


RULES = (
    brackets,
    connectives.one_of_the_following,
    connectives.one_of,
    conditionals.otherwise,
    conditionals.if_else,
    conditionals.if_so,
    listed,
    preface,
    semicolon,
    conditionals.another_conditional,
    connectives.not_only,
    conditionals.but,
    hedge,
    although,
    connectives.denial,
    conditionals.only_if_inverted,
    conditionals.condition_first,
    conditionals.inverted_condition,
    conditionals.order_as_condition,
    circumstance,
    conditionals.is_a_condition,
    conditionals.for_a_goal,
    conditionals.a_condition_is,
    conditionals.entails,
    conditionals.regardless,
    conditionals.condition_last,
    connectives.or_not_both,
    connectives.or_both,
    connectives.not_both,
    connectives.cannot_both,
    connectives.inverted,
    connectives.coordination,
    connectives.negation,
    connectives.letter,
)
