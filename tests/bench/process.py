"""Runs whole processes, and measures their wall time and peak memory."""
import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Command = Sequence[object]

EXIT_USAGE = 2
EXIT_LIMIT = 3
KILLED = -signal.SIGKILL

LONGEST_RUN_SECONDS = 120.0
# A measurement is repeated until it has had this many runs or this much time.
MOST_REPEATS = 15
ENOUGH_SECONDS = 1.0


class Missing(Exception):
    """The machine lacks something that a row needs, so the row is skipped."""


class Failure(Exception):
    """A run failed or gave a wrong result."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    status: int
    output: str


def life(*arguments: object, threads: int = 1) -> Command:
    return [os.environ["LIFE"], "-j", threads, *arguments]


def installed(program: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise Missing(f"{program} is not installed")
    return path


def run(command: Command, allow: Sequence[int] = (), limit: float = LONGEST_RUN_SECONDS) -> Run:
    """Kills the process after `limit` seconds. Any status but 0 and those allowed is a Failure."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        streams = [(os.POSIX_SPAWN_DUP2, output.fileno(), 1),
                   (os.POSIX_SPAWN_DUP2, messages.fileno(), 2)]
        start = time.perf_counter()
        process = os.posix_spawn(words[0], words, os.environ, file_actions=streams)
        killer = threading.Timer(limit, os.kill, (process, signal.SIGKILL))
        killer.daemon = True
        killer.start()
        _, ending, usage = os.wait4(process, 0)
        seconds = time.perf_counter() - start
        killer.cancel()
        status = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        messages.seek(0)
        if status != 0 and status not in allow:
            cause = f"was killed after {seconds:.0f} s" if status == KILLED else f"exited {status}"
            raise Failure(f"{os.path.basename(words[0])} {cause} {messages.readline().strip()}")
        return Run(seconds, usage.ru_maxrss * 1024, status, output.read())


def fastest(attempt: Callable[[], Run]) -> Run:
    """The best of several attempts: whatever else the machine does can only add time."""
    runs = [attempt()]
    while (runs[-1].status != KILLED and len(runs) < MOST_REPEATS
           and sum(each.seconds for each in runs) < ENOUGH_SECONDS):
        runs.append(attempt())
    return min(runs, key=lambda each: each.seconds)


def timed(command: Command, allow: Sequence[int] = ()) -> Run:
    return fastest(lambda: run(command, allow))
