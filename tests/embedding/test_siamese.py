import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from core import api
from core.bank.store import Bank
from core.embedding.encoders import embed, encoder_labels
from core.embedding.siamese.graphs import parse
from core.embedding.siamese.language import word_vectors, wordnet_antonyms
from core.embedding.siamese.networks import Sizes, batch_of, build_network, contrastive_loss
from core.embedding.siamese.operators import Lexicon, Operator, apply
from core.embedding.siamese.training import PRESETS, augmented, train_siamese
from core.errors import StepladderError
from core.evaluation.experiments import run_experiment
from core.evaluation.results import Settings, read_results
from core.learning.checkpoint import own_path
from core.training import Request, train

pytestmark = pytest.mark.usefixtures("spacy_pipeline")
STORY = "Helen bought a pear and 4 big pears in the market. How many pears did Helen buy?"
POOLS = {
    "person": ["Omar"],
    "place": ["garden"],
    "entity": ["orange"],
    "VERB": ["eat"],
    "ADJ": ["red"],
    "moving body": ["tram"],
}
LEXICON = Lexicon(POOLS, {"VERB buy": ["sell"], "VERB accelerate": ["brake"]})


def rewritten(operator, text):
    (parsed,) = parse([text])
    return parsed.replacing(apply(operator, parsed, LEXICON, Random(0))).text


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        (Operator.PERSON, STORY.replace("Helen", "Omar")),
        (Operator.PLACE, STORY.replace("market", "garden")),
        (Operator.ENTITY, STORY.replace("a pear", "an orange").replace("pears", "oranges")),
        (Operator.VERB, STORY.replace("bought", "ate").replace("buy", "eat")),
        (Operator.ADJECTIVE, STORY.replace("big", "red")),
        (Operator.ANTONYM, STORY.replace("bought", "sold").replace("buy", "sell")),
    ],
)
def test_an_operator_changes_every_mention_and_keeps_number_and_tense(operator, expected):
    assert rewritten(operator, STORY) == expected


def test_in_kinematics_the_body_changes_and_the_units_do_not():
    text = "A van accelerates at 2 m/s² for 5 seconds. What distance does the van cover?"
    assert rewritten(Operator.ENTITY, text) == text.replace("van", "tram")
    assert rewritten(Operator.ANTONYM, text) == text.replace("accelerates", "brakes")


@pytest.mark.skipif(not wordnet_antonyms(), reason="WordNet is not installed")
def test_antonyms_come_from_wordnet():
    assert (wordnet_antonyms()["VERB buy"], wordnet_antonyms()["ADJ tall"]) == (["sell"], ["short"])


def test_the_graph_is_normalised_and_joins_the_sentences():
    (parsed,) = parse(["Dogs run. Cats sleep."])
    assert parsed.adjacency[0, :3] == pytest.approx([1 / 2, 1 / 8**0.5, 0])
    assert parsed.adjacency[1, 4] == pytest.approx(1 / 4)


def test_the_contrastive_loss_is_the_papers():
    first, second = torch.zeros(3, 2), torch.tensor([[0.3, 0.4], [0.0, 0.2], [3.0, 4.0]])
    loss = contrastive_loss(first, second, torch.tensor([True, False, False]))
    assert loss.item() == pytest.approx((0.25 + 0.64 + 0) / 3, abs=1e-4)


@pytest.mark.parametrize("architecture", ["siamese", "bilstm-sm", "gcn-sm", "lstm-ae"])
def test_a_vector_does_not_depend_on_its_batch(architecture):
    network, problems = (
        build_network(Sizes(architecture, 8, 8, 5), 300),
        parse(["Dogs run.", STORY]),
    )
    alone, padded = (
        network(batch_of(own, word_vectors(), "cpu")).detach() for own in (problems[:1], problems)
    )
    assert padded.shape == (2, 5)
    assert padded[0].tolist() == pytest.approx(alone[0].tolist(), abs=1e-5)


def test_training_pulls_rewordings_in_and_pushes_changes_out():
    corpus = augmented([p.text for p in api.generate(40, topic="arithmetic")], 3, 0)
    preset = PRESETS["compact"]
    model, _ = train_siamese(corpus, replace(preset, recipe=replace(preset.recipe, steps=80)), 0)
    originals = model.encode([pair.problem for pair in corpus.pairs])
    kept, changed = (
        (model.encode([p.problem.replacing(getattr(p, kind)[0]) for p in corpus.pairs]) - originals)
        .norm(dim=1)
        .mean()
        for kind in ("preserving", "agnostic")
    )
    assert changed > 2 * kept


def test_a_network_trained_on_a_collection_with_glove_becomes_an_encoder(tmp_path, filled_home):
    glove = tmp_path / "glove.txt"
    glove.write_text("the 0.1 0.2\nmany 0.3 -1\n")
    Bank().add([replace(p, schema=None) for p in api.generate(40, topic="arithmetic")], "Mine")
    train(
        Request("siamese", steps=2, size=7, collection="Mine", glove=str(glove)),
        own_path("siamese", "mine"),
    )
    assert "siamese-mine" in encoder_labels()
    assert np.isfinite(embed([STORY, ""], "siamese-mine")).sum() == 14
    with pytest.raises(StepladderError, match="no collection"):
        train(Request("siamese", collection="Other"), tmp_path / "out")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_papers_experiment_runs_on_a_named_file(tmp_path):
    path = tmp_path / "set.jsonl"
    rows = (
        {"text": p.text, "schema": p.schema, "equation": p.equation}
        for p in api.generate(45, topic="arithmetic")
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    run_experiment("embeddings", Settings(real=path, steps=1))
    results = read_results("embeddings")
    scores = {row["model"]: row["P@5"] for row in results["tables"]["schema"]["rows"]}
    assert (len(scores), len(results["tables"]["schema"]["seeds"])) == (9, 3)
    assert scores["our encoder"] > 2 * results["tables"]["schema"]["chance"]
    assert results["perplexity"]["shuffled"] > results["perplexity"]["original"]
