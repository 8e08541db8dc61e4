"""Sundaram et al.'s Tables 3 to 6, with more baselines and the measures that they leave out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
from scipy import stats
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.arithmetic import structure_in
from core.bank.importer import read_file
from core.embedding.encoders import embed
from core.embedding.siamese.graphs import parse
from core.embedding.siamese.networks import Architecture
from core.embedding.siamese.training import PRESETS, Corpus, augmented, train_siamese
from core.embedding.wording import content_words
from core.errors import StepladderError
from core.evaluation import retrieval
from core.evaluation.operator_check import perplexities
from core.evaluation.results import Results, Settings
from core.problem import Problem

_SEEDS = 3
_FOLDS = 5
_RIVALS = {"autoencoder": ("lstm-ae", "lstm-dae"), "ablation": ("bilstm-sm", "gcn-sm")}


@dataclass(frozen=True)
class _Encoder:
    name: str
    distance: str
    encode: Callable[[list[str]], Any]


def compare(settings: Settings) -> Results:
    if settings.real is None:
        raise StepladderError("Name a file with 'text', 'schema' and 'equation' after --real.")
    problems = [problem for problem in _with_equations(settings.real) if problem.schema]
    texts, schemas = [p.text for p in problems], [p.schema or "" for p in problems]
    templates = [_template(problem) for problem in problems]
    if len(set(schemas)) < 2:
        raise StepladderError(f"{settings.real} needs a 'schema' column with two or more values.")
    corpus = augmented(texts, PRESETS["paper"].applications, settings.seed)
    encoders = [*_papers_encoders(corpus, settings), *_other_encoders(texts)]
    vectors = [encoder.encode(texts) for encoder in encoders]
    tables = {
        "schema": _table(encoders, vectors, texts, schemas),
        "equation": _table(encoders, vectors, texts, templates),
    }
    if settings.transfer:
        tables |= _transfer(encoders, _with_equations(settings.transfer), texts)
    return {
        "steps": settings.steps or PRESETS["paper"].recipe.steps,
        "pairs": sum(len(pair.preserving) + len(pair.agnostic) for pair in corpus.pairs),
        "tables": tables,
        "classifiers": [
            {"model": encoder.name, **_accuracies(own, schemas, settings.seed)}
            for encoder, own in _first_of_each(encoders, vectors)
        ],
        "cramers_v": stats.contingency.association(
            stats.contingency.crosstab(schemas, templates).count
        ),
        "perplexity": perplexities(corpus, settings.seed),
    }


def _with_equations(path: Path) -> list[Problem]:
    problems = [row for row in read_file(path) if isinstance(row, Problem) and _template(row)]
    if not problems:
        raise StepladderError(f"{path} has no 'equation' or 'template' column. Add one.")
    return problems


def _template(problem: Problem) -> str:
    return str(problem.extra.get("template") or structure_in(problem.text, problem.equation) or "")


def _papers_encoders(corpus: Corpus, settings: Settings) -> list[_Encoder]:
    """The main model is trained with several seeds, and so comes several times."""
    paper, glove = PRESETS["paper"], str(settings.glove) if settings.glove else None
    recipe = replace(paper.recipe, steps=settings.steps or paper.recipe.steps)

    def trained(name: Architecture, seed: int) -> _Encoder:
        preset = replace(paper, sizes=replace(paper.sizes, architecture=name), recipe=recipe)
        model, _ = train_siamese(corpus, preset, seed, glove)
        return _Encoder(name, "euclidean", lambda texts: model.encode(parse(texts)).numpy())

    return [
        trained(name, settings.seed + offset)
        for name in reversed(get_args(Architecture))
        for offset in range(_SEEDS if name == "siamese" else 1)
    ]


def _other_encoders(texts: list[str]) -> list[_Encoder]:
    def masked(text: str) -> str:
        hidden = content_words(text)
        words = re.findall(r"[a-z]+|\d[\d.,]*", text.lower())
        return " ".join("_" if w in hidden else "0" if w[0].isdigit() else w for w in words)

    plain = TfidfVectorizer().fit(texts)
    skeleton = TfidfVectorizer(preprocessor=masked, token_pattern=r"\S+", ngram_range=(1, 3))
    return [
        _Encoder("TF-IDF", "cosine", plain.transform),
        _Encoder("TF-IDF, content masked", "cosine", skeleton.fit(texts).transform),
        _Encoder("plain MiniLM", "cosine", lambda texts: embed(texts, "minilm")),
        _Encoder("our encoder", "cosine", embed),
    ]


def _first_of_each(encoders: list[_Encoder], vectors: list[Any]) -> list[tuple[_Encoder, Any]]:
    names = [encoder.name for encoder in encoders]
    return [(encoders[i], vectors[i]) for i in map(names.index, dict.fromkeys(names))]


def _transfer(encoders: list[_Encoder], problems: list[Problem], seen: list[str]) -> Results:
    texts, labels = np.array([p.text for p in problems]), np.array(list(map(_template, problems)))
    vectors = [encoder.encode(texts.tolist()) for encoder in encoders]
    trained_on = set(map(retrieval.without_numbers, seen))
    new = np.flatnonzero([retrieval.without_numbers(text) not in trained_on for text in texts])
    tables = {"transfer": _table(encoders, vectors, texts.tolist(), labels.tolist())}
    if len(new) > max(retrieval.DEPTHS):
        unseen = [own[new] for own in vectors]
        tables["transfer, unseen"] = _table(
            encoders, unseen, texts[new].tolist(), labels[new].tolist()
        )
    return tables


def _table(
    encoders: list[_Encoder], vectors: list[Any], texts: list[str], labels: Sequence[str]
) -> Results:
    barred = retrieval.same_story(texts)
    runs: dict[str, list[dict[str, Any]]] = {}
    for encoder, own in zip(encoders, vectors, strict=True):
        scores, elsewhere = (
            retrieval.query_scores(retrieval.neighbours_of(own, encoder.distance, bar), labels)
            for bar in (None, barred)
        )
        runs.setdefault(encoder.name, []).append(scores | {"different story P@5": elsewhere["P@5"]})
    # Each query's score, averaged over the seeds.
    queries = {
        name: {measure: np.mean([run[measure] for run in own], 0) for measure in own[0]}
        for name, own in runs.items()
    }
    return {
        "problems": len(texts),
        "chance": retrieval.chance(labels),
        "rows": [
            {"model": name} | {measure: values.mean() for measure, values in scores.items()}
            for name, scores in queries.items()
        ],
        "seeds": [run["P@5"].mean() for run in runs["siamese"]],
        "t_tests": [
            _t_test(queries, kind, measure) for measure in queries["siamese"] for kind in _RIVALS
        ],
    }


def _t_test(queries: dict[str, dict[str, Any]], kind: str, measure: str) -> Results:
    """Independent, over queries, against the best rival of one kind, as in the paper."""
    rival = max(_RIVALS[kind], key=lambda name: queries[name][measure].mean())
    ours, theirs = queries["siamese"][measure], queries[rival][measure]
    p = float(np.nan_to_num(stats.ttest_ind(ours, theirs).pvalue, nan=1.0))
    return {"measure": measure, "rival": rival, "lead": ours.mean() - theirs.mean(), "p": p}


def _accuracies(vectors: Any, schemas: list[str], seed: int) -> dict[str, float]:
    classifiers = {
        "random forest": RandomForestClassifier(random_state=seed),
        "multilayer perceptron": make_pipeline(
            StandardScaler(with_mean=False), MLPClassifier((64, 64), tol=1e-3, random_state=seed)
        ),
        "AdaBoost": AdaBoostClassifier(random_state=seed),
    }
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=seed)
    return {
        name: cross_val_score(classifier, vectors, schemas, cv=folds).mean()
        for name, classifier in classifiers.items()
    }
