"""A program for the first release, whose atoms have since become keywords in some places.

`python program.py make`, run under that release, wrote the files beside it. Its output is in `output.txt`.
"""

import sys

import arglogic
from arglogic import Argument, Index, LogicalEmbedding, ask, explain, parse, similarity, verify

ARGUMENTS = [
    Argument(["v", "v -> all"], "all", id="words", meanings={"v": "it is a vowel", "all": "all is well"}),
    Argument(["forall | exists", "~exists"], "forall", id="quantifiers"),
    Argument(
        ["Man(x) -> Mortal(x)", "Man(socrates)"], "Mortal(socrates)", id="free", meanings={"Man(x)": "x is a man"}
    ),
    Argument(["all(x) & Exists(pluto)", "Fx > Gx", 'P("a b", 3.0)'], "all(x) & v", id="terms"),
]

if sys.argv[1:] == ["make"]:
    arglogic.save(ARGUMENTS, "arguments.arg")
    arglogic.save_embedding(LogicalEmbedding().fit(ARGUMENTS), "embedding.npz")
    with Index("index.db") as index:
        index.add(ARGUMENTS)

for argument in arglogic.load("arguments.arg"):
    verdict = verify(argument)
    print(repr(argument), argument.atoms, argument.meanings, argument.caveats, argument.assumptions)
    print(verdict.status, verdict.countermodel, verdict.support, explain(verdict).repairs, ask(argument).answer)
print(parse("v | all & forall").atoms, similarity(*ARGUMENTS[::3]).score, arglogic.export(ARGUMENTS[2], "smtlib"))
print(arglogic.load_embedding("embedding.npz").transform(ARGUMENTS).round(6) + 0)
with Index("index.db") as index:
    print(index.add(ARGUMENTS), [argument.id for argument in index.entailing("v | forall")])
    print([(hit.argument.id, hit.similarity.score) for hit in index.similar("v, Man(socrates) |- all")])
