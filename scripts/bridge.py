"""Serves one R script through rpy2: `python bridge.py SCRIPT`, in the R environment.

It first prints the versions of R and its packages. Then each line of input is a JSON object of data
frames, the arguments of the script's `analyse`, and each line of output holds the data frames that
it returned, or its error. A data frame is an object of columns, and holds only numbers on the way
in, so no text of a user's ever reaches R.
"""

import json
import os
import sys
from importlib.metadata import version
from typing import Any

import rpy2.rinterface as r

Frame = dict[str, list[Any]]


def to_r(frame: Frame) -> Any:
    columns = {name: r.FloatSexpVector(values) for name, values in frame.items()}
    return r.baseenv["data.frame"](**columns)


def from_r(frame: Any) -> Frame:
    # Doubles carry NA across as NaN.
    return {
        name: list(column if column.typeof == r.RTYPES.STRSXP else r.baseenv["as.double"](column))
        for name, column in zip(frame.names, frame, strict=True)
    }


def versions() -> dict[str, str]:
    packages = r.evalr("setdiff(.packages(), c('base', getOption('defaultPackages')))")
    found = {name: r.baseenv["getNamespaceVersion"](name)[0] for name in sorted(packages)}
    return {"R": r.evalr("format(getRversion())")[0], **found, "rpy2": version("rpy2")}


def serve(script: str) -> None:
    # Whatever R prints goes to the log, and cannot mix with the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    r.embedded.set_initoptions(("rpy2", "--quiet", "--vanilla"))
    r.initr()
    # Compiling the packages' closures takes longer than the few calls that they get.
    r.evalr("compiler::enableJIT(0)")
    r.baseenv["source"](script)
    print(json.dumps(versions()), file=replies, flush=True)
    for line in sys.stdin:
        arguments = {name: to_r(frame) for name, frame in json.loads(line).items()}
        reply: dict[str, Any]
        try:
            frames = r.globalenv["analyse"](**arguments)
            reply = {"frames": dict(zip(frames.names, map(from_r, frames), strict=True))}
        except r.embedded.RRuntimeError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
