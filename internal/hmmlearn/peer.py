"""Runs hmmlearn on the request on standard input; see hmmlearn.go."""

import base64
import json
import logging
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from hmmlearn.hmm import CategoricalHMM


def build(request: dict[str, Any]) -> CategoricalHMM:
    given = request["Model"]
    # Scaling is the faster of hmmlearn's two ways to sum over paths.
    model = CategoricalHMM(
        n_components=len(given["states"]),
        n_features=len(given["symbols"]),
        implementation="scaling",
        init_params="",
        n_iter=request["Iterations"],
        tol=-np.inf,
        startprob_prior=1 + request["Pseudocount"],
        transmat_prior=1 + request["Pseudocount"],
        emissionprob_prior=1 + request["Pseudocount"],
    )
    model.startprob_ = np.array(given["initial"])
    model.transmat_ = np.array(given["transition"])
    model.emissionprob_ = np.array(given["emission"])
    return model


def timed(repeats: int, run: Callable[[], Any]) -> tuple[float, Any]:
    best, result = np.inf, None
    for _ in range(max(repeats, 1)):
        start = time.perf_counter()
        result = run()
        best = min(best, time.perf_counter() - start)
    return best, result


def answer(request: dict[str, Any]) -> dict[str, Any]:
    symbols = np.frombuffer(base64.b64decode(request["Symbols"]), np.uint8).astype(int).reshape(-1, 1)
    lengths, model, repeats = request["Lengths"], build(request), request["Repeats"]
    reply: dict[str, Any] = {}
    for task in request["Tasks"]:
        if task == "viterbi":
            reply["ViterbiSeconds"], (reply["PathLogProb"], _) = timed(repeats, lambda: model.decode(symbols, lengths))
        elif task == "forward":
            reply["ForwardSeconds"], reply["LogProb"] = timed(repeats, lambda: model.score(symbols, lengths))
        elif task == "posterior":
            reply["Posterior"] = model.predict_proba(symbols, lengths).tolist()
        elif task == "baum-welch":
            reply["BaumWelchSeconds"], fit = timed(repeats, lambda: build(request).fit(symbols, lengths))
            reply["Fit"] = {
                "initial": fit.startprob_.tolist(),
                "transition": fit.transmat_.tolist(),
                "emission": fit.emissionprob_.tolist(),
            }
    return reply


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    json.dump([answer(request) for request in json.load(sys.stdin)], sys.stdout)
