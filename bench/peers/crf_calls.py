"""The sklearn-crfsuite calls of docs/from-python.md."""

import pickle

from calls import serve
from sklearn_crfsuite import CRF, metrics


def fit(sequences, options, path=None):
    X, y = ([sequence[part] for sequence in sequences] for part in ("observations", "states"))
    model = CRF(epsilon=1e-9, delta=1e-12, model_filename=path, **options).fit(X, y)
    log = model.training_log_
    model = pickle.loads(pickle.dumps(model))
    predicted = [model.predict_single(x) for x in X]
    return dict(
        loss=log.last_iteration["loss"],
        iterations=len(log.iterations),
        classes=model.classes_,
        transitions=[[*pair, weight] for pair, weight in model.transition_features_.items()],
        features=[[*pair, weight] for pair, weight in model.state_features_.items()],
        predicted=predicted,
        marginals=model.predict_marginals_single(X[0]),
        accuracy=metrics.flat_accuracy_score(y, predicted),
        report=metrics.flat_classification_report(y, predicted, output_dict=True, zero_division=0),
    )


serve(fit)
