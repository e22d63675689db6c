"""scikit-learn's multinomial logistic regression on sparse features, with our loss at its answer."""

import json
import sys

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from timing import typical

request = json.load(sys.stdin)
l2 = request["l2"]
labels = [example["label"] for example in request["examples"]]
rows = DictVectorizer().fit_transform(dict.fromkeys(example["features"], 1) for example in request["examples"])


def measure(solver):
    run = typical(lambda: LogisticRegression(C=1 / (2 * l2), solver=solver, tol=1e-6, max_iter=5000).fit(rows, labels))
    model = run["answer"]
    loss = log_loss(labels, model.predict_proba(rows), normalize=False) + l2 * (model.coef_**2).sum()
    return dict(solver=solver, seconds=run["seconds"], loss=loss)


json.dump([measure(solver) for solver in ("lbfgs", "newton-cg")], sys.stdout)
