"""Words before a colon that state nothing: headings, labels in bold, and introductions."""

import re

from arglogic.nl.text.labels import HEADING, Role
from arglogic.nl.text.stems import terms

# What follows such a heading stands on its own. Under any other, the heading decides what the items mean.
NEUTRAL = re.compile(
    r"(?i)(?:please )?(?:assess|check|consider|decide|determine|evaluate|analy[sz]e|here(?: is|'s| are)|is"
    r"|tell me|read|take)\b"
    r"[^.:]{0,60}\b(?:argument|proof|reasoning|syllogism|scenario|facts|premises|statements|rules|policy|solution)\b[^.:]{0,40}"
    r"|(?:let us|let's) [^.:]{0,80}|(?:we (?:know|have|are (?:given|told))|given|it is known)"
    r"(?: that| these \w+| the following(?: \w+)?| the \w+| two things)?"
    r"|(?:here(?: is|'s) |this is )?what (?:we|i|you) (?:know|have|are (?:given|told))(?: so far)?"
    r"|(?!.*\b(?:former|old|previous|earlier|outdated|expired|proposed|draft|future|false|wrong|incorrect|not?)\b)"
    r"(?:\w+ ){0,3}(?:policy|rules|facts|premises|argument|scenario|case|situation|summary|background|information)"
)
_INTRODUCTION = re.compile(
    r"(?i)\b(?:following|here (?:is|comes|goes)|here's|consider)\b[^.:]{0,40}\b(?:argument|syllogism|deduction)\b"
)
_TASK = re.compile(
    r"(?i)(?:(?:first|next|now|then|finally),? )?(?:add|analy[sz]e|apply|assess|calculate|check|combine|compare|compute"
    r"|confirm|convert|determine|draw|evaluate|examine|find|identify|list|look|recall|review|state|understand|use|verify)"
    r"(?:e?ing)?\b|(?:[\w'-]+ ){0,3}(?:analysis|application|assessment|calculation|check|comparison|deduction|details"
    r"|eligibility|evaluation|inference|logic|observation|outcome|overview|setup|status)\W*$"
)
_LOGICAL = re.compile(r"(?i)\b(?:if|unless|when|for|except|only|not|no|must|all|any|following|either|or|false)\b")
_LONGEST = 8  # words


def kind_of_title(title: str, rest: str, is_marked: bool) -> Role:
    """For words before a colon, "introduction", "title", "heading" if they may narrow what follows, or nothing.

    Only an introduction or a task can be told from a statement if it is not marked as a title by Markdown.
    """
    if len(title) < 200 and _INTRODUCTION.search(title) and not re.search(r"(?i)\b(?:if|unless)\b", title):
        return "introduction"
    is_value = 0 < len(rest.split()) < 3  # "Weight: 27 kg"
    is_task = _TASK.match(title) and not _LOGICAL.search(title) and bool(rest)
    if (
        not (is_marked or is_task)
        or is_value
        or len(title.split()) > _LONGEST
        or HEADING.fullmatch(title)
        or not title.strip()
    ):
        return ""
    if _TASK.match(title):
        return "title"
    if _LOGICAL.search(title) or NEUTRAL.fullmatch(title) or not rest:
        return ""
    return "title" if set(terms(title)) <= set(terms(rest[:1000])) else "heading"
