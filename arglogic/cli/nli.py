"""NLI mode's measure from the flags, and its dry run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arglogic.cli.options import EnglishOptions, MeasureOptions
from arglogic.cli.terminal import show, show_json
from arglogic.errors import InputError
from arglogic.nl.debate import Decomposer, LocalDecomposer, NLIMeasure
from arglogic.nl.feedback import counted
from arglogic.nl.models import SIDE_MODEL, DryRun, Encoder, Judge, LocalJudge


def nli_measure(options: MeasureOptions, english: EnglishOptions) -> NLIMeasure:
    if options.measure == "prime" or options.tolerance is not None or english.paraphrase:
        raise InputError("--measure, --tolerance and --paraphrase are for exact mode")
    if options.judge == "llm" and (english.nli_model or options.threshold is not None):
        raise InputError("--nli-model and --threshold are for the local judge")
    judge: Judge = LocalJudge(english.nli_model, threshold=options.threshold, cache=english.cache)
    decomposer: Decomposer = LocalDecomposer(LocalJudge(english.nli_model or SIDE_MODEL, cache=english.cache))
    if "llm" in (options.judge, english.reader):
        from arglogic.nl.debate import LLMDecomposer, LLMJudge

        judge = LLMJudge(english.llm) if options.judge == "llm" else judge
        decomposer = LLMDecomposer(english.llm) if english.reader == "llm" else LocalDecomposer(judge)
    elif english.model or english.base_url:
        raise InputError("--model and --base-url are for an LLM", "A local NLI model goes after --nli-model.")
    return NLIMeasure(options.estimator or NLIMeasure.estimator, judge, decomposer, Encoder(cache=english.cache))


def dry_run(measure: NLIMeasure, passages: Sequence[Any], as_json: bool) -> None:
    """An LLM's clauses cannot be known without asking it, so the local ones stand in for them."""
    local = isinstance(measure.decomposer, LocalDecomposer)
    judge = DryRun(measure.judge or LocalJudge())
    sides = DryRun(getattr(measure.decomposer, "judge", None))
    replace(measure, judge=judge, decomposer=LocalDecomposer(sides)).fit(passages)
    calls = {"decomposing": len(sides.pending) if local else 3 * len(passages), "judging": len(judge.pending)}
    if as_json:
        show_json({"arguments": len(passages), **calls})
        return
    estimate = "at most, beyond what is cached" if local else "about, if nothing were cached"
    show(f"{counted(len(passages), 'argument')} would take {estimate}:")
    for task, count in calls.items():
        show(f"  {counted(count, 'call')} for {task}")
