"""Policies in English: from a document to a rulebook, and from a case in words to its answer.

The grammar of `nl.english` parses every sentence. `conditions` and `sentence_rules` turn its phrases into formulas,
whose variables a `vocabulary` finds by their exact `wording`. What they do not understand is unread.

A `document` goes through `document_rules`, with its `sections`, `list_rules` and `table_reading`, to drafts. `bearing`
leaves out those that are unclear beside the others, and `priorities` makes the rest into rules. Asking starts at
`policy` and `answering`, and uses `case_questions`, `scenarios`, `replies` and `claims`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
