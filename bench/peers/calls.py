"""Lets a script answer one of several questions: the request's "call" names a function, and the rest are its arguments."""

import json
import sys


def serve(*functions):
    request = json.load(sys.stdin)
    function = {each.__name__: each for each in functions}[request.pop("call")]
    json.dump(function(**request), sys.stdout, default=lambda array: array.tolist())
