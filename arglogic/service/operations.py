"""Each operation, once. None reads a file, opens a connection or asks a model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

import arglogic
from arglogic.errors import InputError, LimitError
from arglogic.formats.arguments.fields import items_from
from arglogic.formats.documents import markdown_blocks
from arglogic.formats.policies.policy_files import policy_from_text
from arglogic.logic.solving import WORK_LIMIT
from arglogic.logic.syntax import Argument, as_argument
from arglogic.nl.policies import GUIDE, Policy, check_with_claims, numbered, remarks, sentences_of, written_by_agent
from arglogic.nl.readers import as_reader, read_one
from arglogic.nl.translation import situations_to_confirm, with_sentences
from arglogic.policies import rulebook_text
from arglogic.service import requests
from arglogic.service.findings import Asked, Finding, Undecided, as_record, check
from arglogic.service.records import describe_proof, describe_similarity
from arglogic.service.setup import SEARCH_SECONDS, Setup

Records = list[dict[str, Any]]

_OPTIONS = {"notation", "sentences", "proof", "table"}
cached_policy = lru_cache(maxsize=8)(policy_from_text)


def arguments_in(request: requests.Record | requests.Formulas, steps: bool = False) -> list[Argument]:
    """With `steps`, a text of several steps gives one for each."""
    fields = {name: value for name, value in request.model_dump(exclude=_OPTIONS).items() if value is not None}
    if "conclusion" in fields:
        fields.setdefault("premises", [])
    item, *others = items_from({"id": "1", **fields}, request.notation)
    if others:
        return [option for option in (item, *others) if isinstance(option, Argument)]
    item = replace(item, id=item.id or "1")
    if isinstance(item, Argument) and request.sentences is not None:
        return [with_sentences(item, request.sentences)]
    return read_one(item, as_reader("rules"), steps)


def with_situations(finding: Finding, key: str, request: requests.Record | requests.Formulas) -> dict[str, Any]:
    """The finding's record. Formulas that came with their sentences get situations by which to check them."""
    record = as_record(finding, key)
    if request.sentences is None or not finding.argument.sources:
        return record
    # A verdict with no support or conflict rests on every premise.
    positions = record.get("support") or record.get("conflict") or range(len(finding.argument.premises))
    situations, unchecked = situations_to_confirm(finding.argument, positions)
    return record | {"to_confirm": [situation._asdict() for situation in situations], "unchecked": unchecked}


def verified(argument: Argument, proof: bool = False, table: bool = False) -> Finding:
    return _or_undecided(
        partial(check, timeout=SEARCH_SECONDS, work_limit=WORK_LIMIT, proof=proof, table=table), argument
    )


def asked(argument: Argument) -> Finding:
    return _or_undecided(
        lambda each: Asked(arglogic.ask(each, timeout=SEARCH_SECONDS, work_limit=WORK_LIMIT)), argument
    )


def _or_undecided(examine: Callable[[Argument], Finding], argument: Argument) -> Finding:
    try:
        return examine(argument)
    except LimitError as error:
        return Undecided(argument, error)


def verify(request: requests.RecordToVerify, _: Setup) -> Records:
    found = (verified(each, request.proof, request.table) for each in arguments_in(request, steps=True))
    return [with_situations(finding, "status", request) for finding in found]


def ask(request: requests.RecordToAsk, setup: Setup) -> Records:
    has_own_premises = any(each is not None for each in (request.premises, request.conclusion, request.context))
    if request.policy is None and (has_own_premises or request.text is not None or not setup.policy):
        return [with_situations(asked(argument), "answer", request) for argument in arguments_in(request)]
    fields = request.model_dump(include=set(requests.Case.model_fields), exclude_none=True)
    return [
        {"id": "1" if request.id is None else request.id, **each} for each in decide(requests.Case(**fields), setup)
    ]


def check_proof(request: requests.Proof, _: Setup) -> Records:
    checked = arglogic.check_proof(request.proof, basic=request.basic, notation=request.notation)
    return [describe_proof(str(request.id or 1), checked)]


def compare(request: requests.Pair, _: Setup) -> Records:
    pair = []
    for number, each in enumerate(request.arguments, 1):
        try:
            argument = as_argument(each) if isinstance(each, str) else arguments_in(each)[0]
        except InputError as error:
            raise error.at(f"argument {number}") from None
        pair.append(replace(argument, id=str(getattr(each, "id", None) or number)))
    _check_meanings(*(argument.meanings for argument in pair if not argument.sources))
    return [describe_similarity(arglogic.similarity(pair[0], pair[1], sigma=request.sigma), pair)]


def _check_meanings(first: Mapping[str, str] = {}, second: Mapping[str, str] = {}) -> None:
    for name in (name for name, text in first.items() if second.get(name, text) != text):
        raise InputError(f"{name} has another meaning in each argument", "One name is one atom in both.")


def policy_for(request: requests.AboutPolicy, setup: Setup) -> Policy:
    if not (text := request.policy or setup.policy):
        raise InputError("there is no policy", "Give its text in 'policy', or start the server with --policy.")
    return cached_policy(text)


def list_rules(request: requests.AboutPolicy, setup: Setup) -> Records:
    return [policy_for(request, setup).as_dict()]


def decide(request: requests.Case, setup: Setup) -> Records:
    policy = policy_for(request, setup)
    question, facts, scenario = request.question, request.facts, request.scenario
    if request.reply_claims is not None:
        if request.reply is None or scenario:
            raise InputError("'reply_claims' go with a 'reply', and with 'facts' in place of a scenario")
        return [check_with_claims(policy, request.reply, request.reply_claims, question, facts).as_dict()]
    reader = _model_reader(**setup.llm) if setup.llm is not None and needs_a_model(request) else "rules"
    if request.reply is None:
        return [policy.ask(question, facts, scenario, reader=reader).as_dict()]
    return [policy.check(request.reply, question, facts, scenario, reader=reader).as_dict()]


def needs_a_model(request: object) -> bool:
    """Whether it is a case with English in it, which its sender has not translated."""
    if isinstance(request, requests.RecordToAsk) and (request.premises or request.conclusion or request.context):
        return request.policy is not None
    if not isinstance(request, requests.Case | requests.RecordToAsk) or request.reply_claims is not None:
        return False
    has_answers = isinstance(request.facts, list) or any(name.endswith("?") for name in request.facts or ())
    return bool(request.scenario or request.reply or has_answers or " " in (request.question or "").strip())


@cache
def _model_reader(**arguments: Any) -> "arglogic.LLMReader":
    return arglogic.LLMReader(arglogic.LLM(**arguments))


def guide(request: requests.Document, _: Setup) -> Records:
    sentences = numbered(sentences_of(markdown_blocks(request.document)))
    return [{"guide": GUIDE, "sentences": {str(number): text for number, text in sentences.items()}}]


def write_policy(request: requests.NewRulebook, _: Setup) -> Records:
    """The server's own rulebook stays as it is."""
    policy = Policy(written_by_agent(markdown_blocks(request.document), request))
    problems = list(remarks(policy.review, policy.rulebook))
    return [{"rulebook": rulebook_text(policy.rulebook), "rules": policy.as_dict()["rules"], "problems": problems}]
