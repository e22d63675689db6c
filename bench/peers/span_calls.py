"""The seqeval calls of docs/from-python.md."""

import seqeval.scheme
from calls import serve
from seqeval.metrics import f1_score, precision_score, recall_score


def scores(gold, predicted, scheme=None):
    options = dict(mode="strict", scheme=getattr(seqeval.scheme, scheme)) if scheme else {}
    return [score(gold, predicted, **options) for score in (precision_score, recall_score, f1_score)]


serve(scores)
