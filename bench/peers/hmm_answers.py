"""hmmlearn's answers for one model, in its log-space mode."""

import json
import sys

from hmm_models import data_of, model_of

request = json.load(sys.stdin)
model = model_of(request["model"], n_iter=1)
rows, lengths = data_of(request["model"], request["sequences"])
joint, path = model.decode(rows, lengths)
answers = dict(
    score=model.score(rows, lengths),
    joint=joint,
    path=path.tolist(),
    marginals=model.predict_proba(rows, lengths).ravel().tolist(),
)
answers["updated"] = model.fit(rows, lengths).score(rows, lengths)
json.dump(answers, sys.stdout)
