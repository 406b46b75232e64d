"""Usage: LIFE=PROGRAM GATES=PROGRAM HASH_THREADS=PROGRAM bench.py [SECTION[:WORD]]...

Prints the benchmark's tables as Markdown. WORD keeps the rows whose names hold it. The exit status
is 1 if a figure misses its bound or a run fails. Use an idle machine.
"""
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

import ceiling
import cliffs
import engines
import memory
import peers
import scaling
import soups
import survey
import video
from process import life, run

# A section is a module with a list of tables. Add a new one here and in local.mk.
SECTIONS = {
    "peers": peers.TABLES,
    "ceiling": ceiling.TABLES,
    "engines": engines.TABLES,
    "cliffs": cliffs.TABLES,
    "survey": survey.TABLES,
    "memory": memory.TABLES,
    "scaling": scaling.TABLES,
    "soups": soups.TABLES,
    "video": video.TABLES,
}


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    version = run(life("--version")).output.splitlines()[0]
    return f"{version} on {model[1] if model else platform.machine()}, {os.cpu_count()} CPUs."


def main(arguments: list[str]) -> int:
    chosen: dict[str, list[str]] = {}
    for argument in arguments or SECTIONS:
        section, _, word = argument.partition(":")
        chosen.setdefault(section, []).append(word)
    if "LIFE" not in os.environ or not chosen.keys() <= SECTIONS.keys():
        print(f"{__doc__}\nSections: {' '.join(SECTIONS)}", file=sys.stderr)
        return 2
    os.environ["LIFE"] = os.path.abspath(os.environ["LIFE"])
    with tempfile.TemporaryDirectory(prefix="life-bench-") as scratch:
        os.chdir(scratch)
        print(machine())
        faults = [fault for section, words in chosen.items() for table in SECTIONS[section]
                  for fault in table.measure(words)]
    if faults:
        print("\nMissed or failed:", *faults, sep="\n  ", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
