"""The figures that Bleiweiss (2019) reports, to stand beside ours."""

# Table 5: unigram BLEU, by model and kind of test set.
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


def plateau_start(scores: dict[int, float], margin: float = 0.02) -> int | None:
    """The smallest size that no larger one beats by over `margin`; None if only the largest."""
    sizes = sorted(scores)
    flat = (n for n in sizes[:-1] if max(scores[m] for m in sizes if m >= n) - scores[n] <= margin)
    return next(flat, None)
