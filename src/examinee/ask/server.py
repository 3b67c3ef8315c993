"""Starting a model server on this machine for the length of one job."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from examinee.ask.endpoint import key_variables
from examinee.ask.model_size import runs_in_float32
from examinee.ask.sitting import Sitting
from examinee.ask.transport import NoExchange, Transport
from examinee.errors import StudyError

_HOST = "127.0.0.1"
_QUIET = {"HF_HUB_DISABLE_UPDATE_CHECK": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
# Threads that spin while they wait make a model many times slower on a busy machine.
_SHARING_CORES = {"OMP_WAIT_POLICY": "PASSIVE"}
# Its input closes when this job ends, however it ends: even kill -9 leaves no server behind.
_WATCHDOG = 'read _; kill -s KILL -- "-$0" 2>/dev/null'


@contextmanager
def serving(sitting: Sitting) -> Iterator[str]:
    """The base URL of the sitting's server, which runs until the block ends if it is ours."""
    if not sitting.endpoint.command:
        yield sitting.endpoint.base_url
        return
    with socket.create_server((_HOST, 0)) as probe:
        port = probe.getsockname()[1]
    log = sitting.study.layout.log(f"server {sitting.name}")
    server = _start(sitting, port, log)
    watch = ["sh", "-c", _WATCHDOG, str(server.pid)]
    with subprocess.Popen(watch, stdin=subprocess.PIPE, start_new_session=True):
        try:
            _wait_for(server, Transport(sitting.endpoint, f"http://{_HOST}:{port}"))
            yield f"http://{_HOST}:{port}/v1"
        except StudyError as error:
            raise StudyError(f"{error} The server's own log is {log}.") from None
        finally:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(server.pid, signal.SIGTERM)
                server.wait(timeout=10)


def _start(sitting: Sitting, port: int, log: Path) -> subprocess.Popen[bytes]:
    command = [
        word.replace("{host}", _HOST)
        .replace("{port}", str(port))
        .replace("{model}", sitting.model_id)
        for word in sitting.endpoint.command
    ]
    if sitting.endpoint.is_transformers and runs_in_float32(sitting.model_id):
        command += ["--dtype", "float32"]
    secret = key_variables(sitting.study) - {sitting.endpoint.key_variable}
    environment = {name: value for name, value in os.environ.items() if name not in secret}
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as output:
        try:
            return subprocess.Popen(
                command,
                env=_SHARING_CORES | environment | _QUIET,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            raise StudyError(
                f"'{command[0]}' could not be started ({error.strerror}), so check "
                f"providers.{sitting.endpoint.name}.command."
            ) from None


def _wait_for(server: subprocess.Popen[bytes], transport: Transport) -> None:
    deadline = time.monotonic() + transport.endpoint.settings.startup_s
    while server.poll() is None:
        with suppress(NoExchange):
            # llama.cpp answers 503 while it loads; a server with no such page is up.
            if transport.get("/health", timeout_s=5).status != 503:
                return
        if time.monotonic() > deadline:
            raise StudyError("its server did not start in time, so raise the provider's startup_s.")
        time.sleep(0.1)
    raise StudyError("its server ended before it was ready.")
