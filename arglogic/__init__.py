"""Check arguments and compare them by their logic. What this module exports is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arglogic.errors import ArglogicError, BackendError, CorpusLimitError, InputError, LimitError, ParseError
    from arglogic.formats.arg_writer import save
    from arglogic.formats.embeddings import load_embedding, save_embedding
    from arglogic.formats.exports import export
    from arglogic.formats.knowledge import load_knowledge
    from arglogic.formats.loading import load
    from arglogic.formats.taxonomies import load_taxonomy
    from arglogic.kernel.conclusions import ExactMeasure, PrimeMeasure
    from arglogic.kernel.embedding import LogicalEmbedding
    from arglogic.kernel.neighbours import nearest
    from arglogic.kernel.similarity import Similarity, gram, similarity
    from arglogic.logic.argument import Argument
    from arglogic.logic.counting import consequences, count_consequences, prime_implicates
    from arglogic.logic.equivalence import dependent_literals, equivalent
    from arglogic.logic.exchange import from_sympy, to_sympy
    from arglogic.logic.first_order import Structure
    from arglogic.logic.formula import Formula
    from arglogic.logic.notes import Note
    from arglogic.logic.syntax import parse
    from arglogic.logic.terms import Term
    from arglogic.logic.verification import (
        Answer,
        Verdict,
        ask,
        minimal_conflicts,
        minimal_supports,
        verify,
        verify_all,
    )
    from arglogic.nl.debate import Decomposition, LLMDecomposer, LLMJudge, NLIMeasure, llm_similarity
    from arglogic.nl.feedback import Explanation, Marking, explain, mark
    from arglogic.nl.models import LLM, Judge, Judgement, LocalJudge
    from arglogic.nl.readers import LLMReader, Reader, read
    from arglogic.nl.text import Passage
    from arglogic.retrieval.adaptation import adapt
    from arglogic.retrieval.index import Index

__all__ = [
    "LLM",
    "Answer",
    "ArglogicError",
    "Argument",
    "BackendError",
    "CorpusLimitError",
    "Decomposition",
    "ExactMeasure",
    "Explanation",
    "Formula",
    "Index",
    "InputError",
    "Judge",
    "Judgement",
    "LLMDecomposer",
    "LLMJudge",
    "LLMReader",
    "LimitError",
    "LocalJudge",
    "LogicalEmbedding",
    "Marking",
    "NLIMeasure",
    "Note",
    "ParseError",
    "Passage",
    "PrimeMeasure",
    "Reader",
    "Similarity",
    "Structure",
    "Term",
    "Verdict",
    "adapt",
    "ask",
    "consequences",
    "count_consequences",
    "dependent_literals",
    "equivalent",
    "explain",
    "export",
    "from_sympy",
    "gram",
    "llm_similarity",
    "load",
    "load_embedding",
    "load_knowledge",
    "load_taxonomy",
    "mark",
    "minimal_conflicts",
    "minimal_supports",
    "nearest",
    "parse",
    "prime_implicates",
    "read",
    "save",
    "save_embedding",
    "similarity",
    "to_sympy",
    "verify",
    "verify_all",
]

# Each name loads on first use, so that a program pays only for what it needs.
_HOMES = {
    "errors": "ArglogicError BackendError CorpusLimitError InputError LimitError ParseError",
    "formats.arg_writer": "save",
    "formats.embeddings": "load_embedding save_embedding",
    "formats.exports": "export",
    "formats.knowledge": "load_knowledge",
    "formats.loading": "load",
    "formats.taxonomies": "load_taxonomy",
    "kernel.embedding": "LogicalEmbedding",
    "kernel.conclusions": "ExactMeasure PrimeMeasure",
    "kernel.neighbours": "nearest",
    "kernel.similarity": "Similarity gram similarity",
    "logic.argument": "Argument",
    "logic.counting": "consequences count_consequences prime_implicates",
    "logic.equivalence": "dependent_literals equivalent",
    "logic.exchange": "from_sympy to_sympy",
    "logic.first_order": "Structure",
    "logic.formula": "Formula",
    "logic.notes": "Note",
    "logic.terms": "Term",
    "logic.syntax": "parse",
    "logic.verification": "Answer Verdict ask minimal_conflicts minimal_supports verify verify_all",
    "nl.debate.decomposition": "Decomposition",
    "nl.feedback.explanation": "Explanation explain",
    "nl.models.judge": "Judge Judgement",
    "nl.models.llm": "LLM",
    "nl.debate.llm_debate": "LLMDecomposer LLMJudge llm_similarity",
    "nl.readers.llm": "LLMReader",
    "nl.models.local_judge": "LocalJudge",
    "nl.feedback.marking": "Marking mark",
    "nl.debate.nli_measure": "NLIMeasure",
    "nl.text.passage": "Passage",
    "nl.readers.reading": "Reader read",
    "retrieval.adaptation": "adapt",
    "retrieval.index": "Index",
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names.split():
            import_module("arglogic.report.notebook")  # gives verdicts and similarities their HTML
            globals()[name] = getattr(import_module(f"arglogic.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'arglogic' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
