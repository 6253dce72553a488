"""`arglogic ask --policy`"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import typer

import arglogic
from arglogic.cli.batch import Exit, worst_status
from arglogic.cli.inputs import reading_for
from arglogic.cli.options import EnglishOptions, InputOptions
from arglogic.cli.terminal import Styled, capturing, complain, in_colour, note, show, show_json
from arglogic.errors import InputError, LimitError
from arglogic.formats.policies.case_files import Case, read_cases
from arglogic.formats.policies.policy_files import policy_from_text, read_policy
from arglogic.logic.solving import verify
from arglogic.logic.syntax import Argument
from arglogic.nl.feedback import counted
from arglogic.nl.policies import Policy, Ruling, facts_in_english, reason_for

if TYPE_CHECKING:
    from arglogic.nl.models import LLM, Judge

_MARKS = {
    **dict.fromkeys(("yes", "value", "supported"), Styled("✓", "green")),
    **dict.fromkeys(("no", "contradicted"), Styled("✗", "red")),
    **dict.fromkeys(("unknown", "depends", "unread"), Styled("?", "yellow")),
}
_FINDINGS = ("supported", "contradicted", "depends", "unread")


@dataclass(frozen=True)
class Settings:
    policy: str | None
    question: str | None
    english: EnglishOptions
    check: bool
    strict: bool
    interview: bool
    as_json: bool

    @property
    def llm(self) -> "LLM | None":
        return self.english.llm if self.english.reader == "llm" else None

    @cached_property
    def judge(self) -> "Judge | None":
        return (
            arglogic.LocalJudge(self.english.nli_model, cache=self.english.cache) if self.english.paraphrase else None
        )

    @cached_property
    def reader(self) -> "arglogic.LLMReader | str":
        return arglogic.LLMReader(self.llm) if self.llm else "rules"


def run_cases(sources: list[str] | None, inputs: InputOptions, settings: Settings) -> NoReturn:
    if settings.interview and (sources or settings.as_json or not (settings.policy and settings.question)):
        raise InputError("--interview needs --policy and --question, and takes no file of cases and no --json")
    policy_for = _policies(settings)
    outcomes, statuses, as_expected = Counter[str](), {Exit.DONE}, 0
    coloured = in_colour(sys.stdout)
    for number, case in enumerate(_cases(sources, inputs, settings), 1):
        fields = {} if isinstance(case.fields, InputError) else case.fields
        id = fields.get("id", str(number))
        try:
            if isinstance(case.fields, InputError):
                raise case.fields
            policy = policy_for(fields)
            ruling = _ruling(policy, case, fields, settings)
            agrees = _agrees(ruling, fields.get("expected")) if settings.check else None
        except (InputError, LimitError) as error:
            statuses.add(Exit.LIMIT if isinstance(error, LimitError) else Exit.BAD_INPUT)
            _show_error(id, error if error.place else error.at(case.place), settings.as_json)
        else:
            is_good = agrees if settings.check else ruling.finding in (None, "supported")
            statuses.add(Exit.DONE if is_good and not (settings.strict and ruling.caveats) else Exit.NOT_VALID)
            if settings.as_json:
                show_json({"id": id, **ruling.as_dict(), **({"agrees": agrees} if settings.check else {})})
            else:
                with capturing(coloured) as lines:  # one write for a case is much quicker than one a line
                    _show(policy, ruling, str(id) if sources else "", is_first=not outcomes)
                    if agrees is False:
                        show(Styled(f"  Expected: {fields['expected']}.", "red"))
                sys.stdout.write("\n".join(lines) + "\n")
            outcomes[ruling.finding or ruling.answer] += 1
            as_expected += bool(agrees)
        if not sources or "-" in sources:  # a program may be waiting for this answer
            sys.stdout.flush()
    if outcomes.total() > 1 and not settings.as_json:
        tally = ", ".join(f"{count:,} {name}" for name, count in outcomes.most_common())
        tally += f"; {as_expected:,} as expected" if settings.check else ""
        show()
        show(Styled(f"{counted(outcomes.total(), 'case')}: {tally}", "bold"))
    raise typer.Exit(worst_status(statuses))


def _policies(settings: Settings) -> Callable[[Mapping[str, Any]], Policy]:
    """What gives a case's policy: that of --policy, or else the text in its own field."""
    common = read_policy(Path(settings.policy), llm=settings.llm) if settings.policy else None
    from_text = lru_cache(maxsize=64)(lambda text: policy_from_text(text, settings.llm))

    def policy_for(fields: Mapping[str, Any]) -> Policy:
        if not (common or isinstance(fields.get("policy"), str)):
            raise InputError("the case needs the policy's text in 'policy'", "Or give a file with --policy.")
        if common and fields.get("policy"):
            raise InputError("the case has a 'policy' of its own", "Leave out that field, or leave out --policy.")
        return common or from_text(fields["policy"])

    return policy_for


def _show_error(id: object, error: InputError | LimitError, as_json: bool) -> None:
    if as_json:
        show_json({"id": id, "error": str(error)})
    else:
        complain(error)


def _cases(sources: list[str] | None, inputs: InputOptions, settings: Settings) -> Iterator[Case]:
    if not (sources or settings.question):
        raise InputError("give a file of cases, or a --question", "The asker's own words go after --text.")
    if not sources:
        yield from (Case("", {"scenario": text}) for text in inputs.text or [""])
    for source in sources or ():
        cases = read_cases(source, reading_for(inputs))
        if (first := next(cases, None)) is None:
            raise InputError("there is no case in it", place=source)
        yield first
        yield from cases


def _ruling(policy: Policy, case: Case, fields: Mapping[str, Any], settings: Settings) -> Ruling:
    question, scenario = fields.get("question") or settings.question or "", fields.get("scenario") or ""
    facts = fields.get("facts") or {}
    if case.columns:
        if not isinstance(facts, dict):
            raise InputError("with facts in columns, the cell of 'facts' must be a JSON object")
        facts = {**facts, **case.columns}
    if fields.get("reply") is not None:
        return policy.check(fields["reply"], question, facts, scenario, judge=settings.judge, reader=settings.reader)
    ruling = policy.ask(question, facts, scenario, judge=settings.judge, reader=settings.reader)
    skipped = set[str]()
    while settings.interview and (left := [each for each in ruling.ask_next if each not in skipped]):
        show(left[0], stream=sys.stderr)
        if not (answer := sys.stdin.readline().strip()):
            skipped.add(left[0])
            continue
        try:
            ruling = policy.ask(
                question, {**facts, left[0]: answer}, scenario, judge=settings.judge, reader=settings.reader
            )
            facts = {**facts, left[0]: answer}
        except InputError as error:
            note(error)
    return ruling


def _agrees(ruling: Ruling, expected: object) -> bool:
    said = {"true": "yes", "false": "no"}.get(text := str(expected).strip().lower(), text)
    if expected in (None, ""):
        raise InputError("--check needs an 'expected' answer, value or finding")
    if said in _FINDINGS:
        return said == ruling.finding
    if said in ("yes", "no", "unknown") or not ruling.value:
        return said == ruling.answer
    try:
        return said == ruling.value.lower() or _are_equal(ruling.value, str(expected))
    except InputError:
        return False


@lru_cache(maxsize=1 << 12)
def _are_equal(value: str, expected: str) -> bool:
    return bool(verify(Argument([], f"{value} = {expected}")))


def _show(policy: Policy, ruling: Ruling, id: str, is_first: bool) -> None:
    outcome = ruling.finding or ruling.answer
    if not is_first:
        show()
    show(_MARKS[outcome], " ", Styled(outcome, "bold"), f"  {id}" if id else "")
    if ruling.question:
        show(f"  Asked: {ruling.question}. Answer: {ruling.value or ruling.answer}.")
    for claim in ruling.claims or ():
        show("  ", _MARKS[claim.finding], f' {claim.finding}: "{claim.text}"')
        if claim.correction:
            show(f"      {claim.correction}")
    for fact, said in zip(ruling.facts, facts_in_english(ruling), strict=True):
        show(f"  Fact: {said}", Styled(f'  ("{fact.source}")', "dim"))
    rules = [*ruling.rules, *(rule for claim in ruling.claims or () for rule in claim.rules)]
    for rule_id in dict.fromkeys(rule.id for rule in rules):
        show(f"  Rule {rule_id}, {_words_of(policy, rule_id)}")
    if len(rules) > 1 and len(steps := ruling.steps) > 1:
        for step in steps:
            show(f"  So {step}.")
    for question in ruling.ask_next if not ruling.claims else ():
        show(f"  Ask next: {question}")
    for text in ruling.assumptions:
        show(f"  Assumed: {text}")
    for text in ruling.caveats:
        show("  ", Styled("Caveat:", "yellow"), f" {text}")


@lru_cache(maxsize=1 << 12)
def _words_of(policy: Policy, rule_id: str) -> str:
    return reason_for(policy.rulebook.by_id[rule_id], policy.rulebook)
