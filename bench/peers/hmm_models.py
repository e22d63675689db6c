"""A Trellium HMM, given as JSON, as hmmlearn's model of the same numbers."""

import numpy as np
from hmmlearn import hmm


def model_of(spec, **options):
    states = [spec["parameters"][state] for state in spec["states"]]
    options |= dict(n_components=len(states), init_params="")
    if spec["family"] == "categorical":
        model = hmm.CategoricalHMM(**options)
        model.emissionprob_ = np.array([list(state.values()) for state in states])
    elif spec["family"] == "poisson":
        model = hmm.PoissonHMM(**options)
        model.lambdas_ = np.array([[state["rate"]] for state in states])
    else:
        covariances = np.array([state.get("covariance") or [state["sd"] ** 2] for state in states])
        kind = "full" if covariances.ndim == 3 else "diag"
        model = hmm.GaussianHMM(covariance_type=kind, covars_prior=0, **options)
        model.means_ = np.array([np.atleast_1d(state["mean"]) for state in states])
        model.covars_ = covariances
    model.startprob_ = np.array(list(spec["initial"].values()))
    model.transmat_ = np.array([list(row.values()) for row in spec["transitions"].values()])
    return model


def data_of(spec, sequences):
    kind = int if spec["family"] in ("categorical", "poisson") else float
    rows = np.array([x for sequence in sequences for x in sequence]).astype(kind)
    return rows.reshape(len(rows), -1), [len(sequence) for sequence in sequences]
