"""hmmlearn's times for one model in its scaling mode, each with a number that sums up the answer."""

import json
import sys

from hmm_models import data_of, model_of
from timing import typical

request = json.load(sys.stdin)
rows, lengths = data_of(request["model"], request["sequences"])


def new_model():
    return model_of(request["model"], implementation="scaling", n_iter=request["iterations"], tol=-float("inf"))


def measure(work, summary):
    run = typical(work)
    return dict(seconds=run["seconds"], answer=float(summary(run["answer"])))


model = new_model()
times = dict(
    score=measure(lambda: model.score(rows, lengths), float),
    decode=measure(lambda: model.predict(rows, lengths), sum),
    smooth=measure(lambda: model.predict_proba(rows, lengths), lambda table: table[:, 0].sum()),
    EM=measure(lambda: new_model().fit(rows, lengths), lambda fitted: fitted.score(rows, lengths)),
)
json.dump(times, sys.stdout)
