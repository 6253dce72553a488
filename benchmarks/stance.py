"""The paper's experiment: tell pro from con by an argument's embedding.

The estimator and the classifier of the headline are chosen on argq/dev.csv, and reported on argq/paper.csv.
Each figure is the F1 of "pro" over five stratified 70/30 splits, as mean ± standard deviation.
The embeddings are fitted without labels on all texts, test texts included, except where a row says otherwise.
"""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, StratifiedShuffleSplit
from sklearn.neural_network import MLPClassifier

from arglogic import ArglogicError, LogicalEmbedding, NLIMeasure, Passage, load
from arglogic.nl.models.encoder import Encoder
from benchmarks.common import flags, table

MPNET = "sentence-transformers/all-mpnet-base-v2"
ESTIMATORS = "graded", "closure", "global", "pairwise"
ENCODERS = {
    "GloVe": "sentence-transformers/average_word_embeddings_glove.6B.300d",
    "BERT": "google-bert/bert-base-uncased",
    "RoBERTa": "FacebookAI/roberta-base",
    "SBERT MiniLM": "sentence-transformers/all-MiniLM-L6-v2",
    "SBERT mpnet": MPNET,
}
CLASSIFIERS: dict[str, Callable] = {
    "logistic (L1)": lambda: LogisticRegression(l1_ratio=1, C=10, solver="liblinear", random_state=0),
    "lasso": lambda: Lasso(alpha=0.0005),
    "ridge": Ridge,
    "neural network": lambda: GridSearchCV(
        MLPClassifier((32,), learning_rate_init=0.01, max_iter=40, random_state=0), {"alpha": [0.01, 0.3]}, cv=5
    ),
    "random forest": lambda: RandomForestClassifier(200, random_state=0),
}


class Debate:
    def __init__(self, path: Path, topic: str | None = None) -> None:
        labelled = [passage for passage in load(path) if topic in (None, passage.topic)]
        self.pro = np.array([passage.labels["stance"] == "pro" for passage in labelled], dtype=int)
        self.passages = [Passage(passage.text, passage.topic) for passage in labelled]  # without the label
        self.texts = [passage.text for passage in labelled]
        self.splits = list(StratifiedShuffleSplit(5, test_size=0.3, random_state=0).split(self.pro, self.pro))

    def logical(self, estimator: str, **settings: float) -> np.ndarray:
        return LogicalEmbedding(measure=NLIMeasure(estimator), **settings).fit_transform(self.passages)

    def scores(self, vectors: np.ndarray, classifier: str) -> np.ndarray:
        jobs = (delayed(f1)(classifier, vectors[a], self.pro[a], vectors[b], self.pro[b]) for a, b in self.splits)
        return np.array(Parallel(n_jobs=-1)(jobs))

    def row(self, name: str, vectors: np.ndarray | None) -> list[str]:
        return [name, *("not run" if vectors is None else spread(self.scores(vectors, c)) for c in CLASSIFIERS)]


def f1(classifier: str, train: np.ndarray, known: np.ndarray, test: np.ndarray, hidden: np.ndarray) -> float:
    with warnings.catch_warnings(action="ignore"):  # the network's few epochs are deliberate
        return f1_score(hidden, CLASSIFIERS[classifier]().fit(train, known).predict(test) > 0.5)


def spread(scores: np.ndarray) -> str:
    return f"{scores.mean():.3f} ± {scores.std():.3f}"


def baselines(texts: list[str], endpoint_model: str | None) -> Iterator[tuple[str, np.ndarray | None]]:
    yield "TF-IDF", TfidfVectorizer(min_df=2, sublinear_tf=True).fit_transform(texts).toarray()
    for name, model in ENCODERS.items():
        try:
            yield name, Encoder(model).encode(texts)
        except ArglogicError:
            yield name, None
    vectors = None
    if endpoint_model:
        from openai import OpenAI

        replies = (
            OpenAI().embeddings.create(model=endpoint_model, input=texts[i : i + 256])
            for i in range(0, len(texts), 256)
        )
        vectors = np.array([item.embedding for reply in replies for item in reply.data])
    yield "an endpoint's embeddings", vectors


def ablations(debate: Debate, estimator: str, classifier: str) -> Iterator[tuple[str, str]]:
    said_pro = [side == "pro" for side in NLIMeasure(estimator).sides(debate.passages)]
    alone = [f1_score(debate.pro[test], np.array(said_pro)[test]) for _, test in debate.splits]
    yield "the inferred side alone, with no embedding or classifier", spread(np.array(alone))
    for name, sigma in (
        ("conclusions only (σ = 0)", 0),
        ("σ = 0.25", 0.25),
        ("σ = 0.75", 0.75),
        ("premises only (σ = 1)", 1),
    ):
        yield name, spread(debate.scores(debate.logical(estimator, sigma=sigma), classifier))
    for count in 10, 30, 300:
        yield f"{count} components", spread(debate.scores(debate.logical(estimator, n_components=count), classifier))
    unseen = []
    for train, test in debate.splits:
        embedding = LogicalEmbedding(measure=NLIMeasure(estimator))
        fitted = embedding.fit_transform([debate.passages[i] for i in train])
        placed = embedding.transform([debate.passages[i] for i in test])
        unseen.append(f1(classifier, fitted, debate.pro[train], placed, debate.pro[test]))
    yield "fitted on the training texts only", spread(np.array(unseen))


def choose(dev: Debate) -> tuple[str, str]:
    vectors = {estimator: dev.logical(estimator) for estimator in ESTIMATORS}
    scores = {(e, c): dev.scores(vectors[e], c) for e in ESTIMATORS for c in CLASSIFIERS}
    table(["dev", *CLASSIFIERS], ([e, *(spread(scores[e, c]) for c in CLASSIFIERS)] for e in ESTIMATORS))
    return max(scores, key=lambda choice: scores[choice].mean())


def main() -> None:
    parser = flags(__doc__)
    parser.add_argument("--endpoint-model", help="an embedding model at the endpoint that OPENAI_* names")
    parser.add_argument("--report-on", default="argq/paper.csv", help="another table with topic, stance and text")
    parser.add_argument("--chosen", nargs=2, metavar=("ESTIMATOR", "CLASSIFIER"), help="an earlier run's choice on dev")
    parser.add_argument("--estimators", nargs="*", default=ESTIMATORS, help="those to report beside the chosen one")
    options = parser.parse_args()
    estimator, classifier = options.chosen or choose(Debate(options.data / "argq/dev.csv"))
    print(f"\nChosen: {estimator}, with {classifier}.")

    debate = Debate(options.data / options.report_on)
    vectors = {name: debate.logical(name) for name in dict.fromkeys([estimator, *options.estimators])}

    def rows() -> Iterator[list[str]]:
        yield from (debate.row(f"logical, {name}", logical) for name, logical in vectors.items())
        for name, theirs in baselines(debate.texts, options.endpoint_model):
            yield debate.row(name, theirs)
            yield debate.row(f"{name} + logical", None if theirs is None else np.hstack([theirs, vectors[estimator]]))

    table([options.report_on, *CLASSIFIERS], rows())
    table([f"{estimator}, {classifier}", "F1"], ablations(debate, estimator, classifier))


if __name__ == "__main__":
    main()
