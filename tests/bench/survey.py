"""Seeded random jobs, to find kinds of work that nobody thought to measure.

SURVEY_SEED and SURVEY_JOBS in the environment choose other jobs, or more.
"""
import os
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from process import EXIT_LIMIT, EXIT_USAGE, KILLED, Command, Failure, Run, installed, life, run
from table import Cells, Figure, Table, duration

SEED = os.environ.get("SURVEY_SEED", "survey")
JOB_COUNT = int(os.environ.get("SURVEY_JOBS", "60"))

# A rival is stopped once it has taken this many times as long as auto, plus the grace.
PATIENCE = 2
GRACE_SECONDS = 0.01
REPEATS = 2
# Cells times generations: keeps a job that stays busy to about a second.
MOST_WORK = 4 * 10**9

# Rules in which soups settle or grow slowly, so that they can also run on the plane.
CALM_RULES = ["B3/S23", "B36/S23", "B3678/S34678", "B368/S245", "B3/S12", "B3/S2-i34q", "B2-a/S12",
              "B3-jknr4ity5ijk6i8/S23-a4city6c7c", "B2/S34H", "B3/S23V"]
LETTERS = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""]


def random_counts(chance: random.Random, first: int, isotropic: bool) -> str:
    def letters(count: int) -> str:
        return "".join(letter for letter in LETTERS[count] if isotropic and chance.random() < 0.5)

    return "".join(f"{count}{letters(count)}" for count in range(first, 9) if chance.random() < 0.4)


@dataclass(frozen=True)
class Job:
    rule: str
    side: int
    density: float
    generations: int
    step: int  # 0 for the last generation only
    report: str

    def __str__(self) -> str:
        every = f" -e {self.step}" if self.step else ""
        return (f"`--random {self.side}x{self.side} --density {self.density} -r {self.rule} "
                f"-n {self.generations}{every} {self.report}`")


def draw_job(number: int) -> Job:
    chance = random.Random(f"{SEED}{number}")
    side = round(2 ** chance.uniform(4, 10.5))
    grid = chance.choice(["", "", "T", "T", "P", "K"])
    rule = chance.choice(CALM_RULES)
    if grid and chance.random() < 0.5:
        isotropic = chance.random() < 0.5
        rule = f"B{random_counts(chance, 1, isotropic)}/S{random_counts(chance, 0, isotropic)}"
    if grid:
        rule += f":{grid}{side}{'*' if grid == 'K' else ''},{side}"
    generations = min(round(10 ** chance.uniform(1.5, 5)), MOST_WORK // side**2)
    step = chance.choice([0, 0, 1, chance.randint(2, 40), max(1, generations // 100)])
    return Job(rule, side, chance.choice([0.05, 0.2, 0.375, 0.5]),
               generations - generations % max(step, 1), step,
               chance.choice(["--stats=population", "--stats=population", "--stats"]))


def best_run(command: Command, limit: float) -> Run:
    allowed = (KILLED, EXIT_USAGE, EXIT_LIMIT)
    return min((run(command, allowed, limit) for _ in range(REPEATS)),
               key=lambda result: result.seconds)


def measure(job: Job) -> Cells:
    run(life("--random", f"{job.side}x{job.side}", "--seed", SEED, "--density", job.density,
             "-r", job.rule, "-o", "job.rle"))
    ours = life("job.rle", "-n", job.generations, *(["-e", job.step] if job.step else []),
                job.report)
    auto = min((run(ours) for _ in range(REPEATS)), key=lambda result: result.seconds)
    limit = PATIENCE * auto.seconds + GRACE_SECONDS

    best, best_name = auto.seconds, "auto"
    for engine in ("tiles", "dense", "hash"):
        forced = best_run([*ours, "--engine", engine], auto.seconds + GRACE_SECONDS)
        if forced.status == 0 and forced.output != auto.output:
            raise Failure(f"{engine} and auto disagree")
        if forced.status == 0 and forced.seconds < best:
            best, best_name = forced.seconds, engine

    golly = [installed("bgolly"), "-m", job.generations, *(["-i", job.step] if job.step else [])]
    theirs = min(best_run([*golly, "-a", algorithm, "job.rle"], limit).seconds
                 for algorithm in ("QuickLife", "HashLife"))
    return [duration(auto.seconds), best_name,
            Figure(auto.seconds / max(best, GRACE_SECONDS), at_most=2),
            Figure(auto.seconds / max(theirs, GRACE_SECONDS), at_most=1)]


def summary(figures: Sequence[Figure]) -> Mapping[str, Cells]:
    engines, golly = (sorted(figures[column::2], key=lambda figure: figure.value)
                      for column in (0, 1))
    return {f"**{name}**": ["", "", engines[rank], golly[rank]]
            for name, rank in [("Median", len(engines) // 2), ("Worst case", -1)]}


TABLES = [
    Table(
        "Survey of random jobs",
        f"{JOB_COUNT} jobs on one thread, of which only the outliers are listed. bgolly\n"
        f"runs QuickLife and HashLife, each for at most {PATIENCE} times life's time, and the\n"
        f"faster counts. No divisor is taken as less than {GRACE_SECONDS * 1000:g} ms.",
        ["Job", "auto", "Best engine", "auto / best", "life / bgolly"],
        {str(job): partial(measure, job) for job in map(draw_job, range(JOB_COUNT))},
        summary, lists_only_misses=True),
]
