"""The hmmlearn calls of docs/from-python.md."""

import numpy as np
from calls import serve
from hmm_models import data_of, model_of
from hmmlearn import hmm


def summary(model, rows, lengths=None):
    names = ("startprob_", "transmat_", "emissionprob_", "means_", "covars_", "lambdas_")
    return {name: getattr(model, name) for name in names if hasattr(model, name)} | dict(
        score=model.score(rows, lengths),
        aic=model.aic(rows, lengths),
        bic=model.bic(rows, lengths),
        converged=model.monitor_.converged,
        history=list(model.monitor_.history),
    )


def fit_from(start, sequences, options):
    model = model_of(start, n_iter=options["n_iter"], tol=options.get("tol", 0)).set_params(**options)
    rows, lengths = data_of(start, sequences)
    return summary(model.fit(rows, lengths), rows, lengths)


def fit(kind, rows, options, seeds=(0,)):
    """From hmmlearn's own starts. The best is kept."""
    rows = np.array(rows).reshape(len(rows), -1)
    models = [getattr(hmm, kind)(random_state=seed, **options).fit(rows) for seed in seeds]
    return summary(max(models, key=lambda model: model.score(rows)), rows)


def query(model, observations):
    rows, _ = data_of(model, [observations])
    model = model_of(model)
    return dict(
        score=model.score(rows),
        predict=model.predict(rows),
        decode=model.decode(rows)[0],
        predict_proba=model.predict_proba(rows),
        stationary=model.get_stationary_distribution(),
    )


def sample(model, length):
    rows, states = model_of(model).sample(length, random_state=1)
    return dict(observations=rows.ravel(), states=states)


serve(fit_from, fit, query, sample)
