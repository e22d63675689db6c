"""python-crfsuite on the chunking corpus: training, or tagging from raw tokens with what it saved."""

import json
import sys

import pycrfsuite
from timing import peak_bytes, timed, typical

request = json.load(sys.stdin)


def read(part):
    with open(f"{request['folder']}/conll2000/{part}.txt", encoding="utf-8") as file:
        return [[line.split() for line in block.splitlines()] for block in file.read().strip().split("\n\n")]


def features_of(tokens):
    """CHUNK_TEMPLATES of corpora.mjs, a column at a time, which is quicker than a token at a time."""
    rows = [[] for _ in tokens]
    for field, length, starts in request["runs"]:
        column = [token[field] for token in tokens]
        grams = column if length == 1 else [" ".join(gram) for gram in zip(*(column[k:] for k in range(length)))]
        for start in starts:
            name = f"{field},{length},{start}="
            for row, gram in zip(rows[max(0, -start) :], grams[max(0, start) :]):
                row.append(name + gram)
    rows[0].append("first")
    rows[-1].append("last")
    return rows


def train(sentences):
    trainer = pycrfsuite.Trainer(params=dict(c1=0, c2=1), verbose=False)
    for tokens in sentences:
        trainer.append(features_of(tokens), [token[2] for token in tokens])
    trainer.train(request["path"])
    log = trainer.logparser
    return dict(loss=log.last_iteration["loss"], iterations=len(log.iterations), weights=log.featgen_num_features)


sentences = read(request["part"])
if request["part"] == "train":
    result = timed(lambda: train(sentences)) | dict(bytes=peak_bytes())
else:
    tagger = pycrfsuite.Tagger()
    tagger.open(request["path"])
    result = typical(lambda: [tagger.tag(features_of(tokens)) for tokens in sentences])
json.dump(result, sys.stdout)
