"""The figures that the two papers report, to stand beside ours."""

# Bleiweiss (2019). Table 5: unigram BLEU, by model and kind of test set.
BLEU = {
    ("LSTM", "synthetic"): 0.49,
    ("LSTM", "real"): 0.37,
    ("Transformer", "synthetic"): 0.81,
    ("Transformer", "real"): 0.54,
}
# Section 5: the training-set size from which BLEU stops rising.
PLATEAU = {"LSTM": 10_000, "Transformer": 5_000}
# Table 4: distinct characters and the longest sequence.
LENGTHS = {
    ("synthetic", "encoder"): (35, 171),
    ("synthetic", "decoder"): (26, 40),
    ("real", "encoder"): (47, 303),
    ("real", "decoder"): (27, 40),
}

# Sundaram et al. (2020). Tables 3, 5 and 6: precision, then NDCG, at 3, 5 and 10.
RETRIEVAL: dict[str, dict[str, tuple[float, ...]]] = {
    "schema": {
        "lstm-ae": (0.7432, 0.7021, 0.6413, 0.8653, 0.8636, 0.8494),
        "lstm-dae": (0.7419, 0.7149, 0.6489, 0.8653, 0.8602, 0.8505),
        "bilstm-sm": (0.7272, 0.6847, 0.6276, 0.8597, 0.8607, 0.8618),
        "gcn-sm": (0.7503, 0.6943, 0.6290, 0.8729, 0.8667, 0.8522),
        "siamese": (0.8114, 0.7790, 0.7129, 0.8973, 0.8956, 0.8876),
    },
    "equation": {
        "lstm-ae": (0.5546, 0.4978, 0.3989, 0.6167, 0.6409, 0.7343),
        "lstm-dae": (0.5670, 0.5103, 0.4053, 0.6131, 0.6332, 0.7284),
        "siamese": (0.6797, 0.6203, 0.5162, 0.7203, 0.7249, 0.8032),
    },
    "transfer": {
        "lstm-ae": (0.4432, 0.3766, 0.2500, 0.5478, 0.5634, 0.6063),
        "lstm-dae": (0.4438, 0.3764, 0.2498, 0.5437, 0.5653, 0.6121),
        "siamese": (0.4862, 0.4211, 0.3015, 0.5712, 0.5854, 0.6335),
    },
}
# Table 4: random forest, multilayer perceptron and AdaBoost.
CLASSIFIERS = {
    "lstm-ae": (0.8407, 0.8053, 0.5310),
    "lstm-dae": (0.8318, 0.8141, 0.6106),
    "bilstm-sm": (0.8053, 0.7434, 0.5929),
    "gcn-sm": (0.8142, 0.8584, 0.5664),
    "siamese": (0.8673, 0.8761, 0.6726),
}
PERPLEXITY = {"original": 305.71, "schema preserving": 314.16, "schema agnostic": 314.88}
CRAMERS_V = 0.59


def plateau_start(scores: dict[int, float], margin: float = 0.02) -> int | None:
    """The smallest size that no larger one beats by over `margin`; None if only the largest."""
    sizes = sorted(scores)
    flat = (n for n in sizes[:-1] if max(scores[m] for m in sizes if m >= n) - scores[n] <= margin)
    return next(flat, None)
