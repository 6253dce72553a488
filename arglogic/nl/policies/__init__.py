"""Policies in English: from a document to a rulebook, and from a case in words to its answer.

Reading goes from `document` through `sentences`, `statements` and `tables` to drafts, which `priorities` makes into
rules. They share `conditions`, `amounts` and a `vocabulary`. Asking starts at `policy`, and uses `questions`,
`answers`, `scenarios` and `replies`. Phrases are matched by their `wording`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
