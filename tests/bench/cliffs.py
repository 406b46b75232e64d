"""Jobs that should cost about the same as a closely related one."""
from functools import partial
from pathlib import Path

from process import EXIT_LIMIT, Command, Failure, life, timed
from table import Cells, Figure, Table, duration
from workloads import BREEDER, SPACEFILLER, Source, from_golly

SHIP_GUN = from_golly("Life/Guns/2c5-spaceship-gun-p690.rle")
# Start-up and the noise of a timer would otherwise decide the shortest rows.
GRACE_SECONDS = 0.01


def compare(job: Command, reference: Command, bound: float, same: bool = False) -> Cells:
    # An analysis that finds no answer by its last generation ends with EXIT_LIMIT.
    ours, theirs = timed(job, [EXIT_LIMIT]), timed(reference, [EXIT_LIMIT])
    if ours.status != theirs.status or (same and ours.output != theirs.output):
        raise Failure("the two results differ")
    return [duration(ours.seconds), duration(theirs.seconds),
            Figure(ours.seconds / max(theirs.seconds, GRACE_SECONDS), at_most=bound)]


def against_engine(engine: str, bound: float, *job: object) -> Cells:
    return compare(life(*job), life(*job, "--engine", engine), bound, same=True)


def file_against_hash(source: Source, bound: float, *options: object) -> Cells:
    return against_engine("hash", bound, source(), *options)


def step_size(step: int, power_of_two: int) -> Cells:
    job = ["@glider_gun", "-n", "1e6", "--stats=population", "-e"]
    return compare(life(*job, step), life(*job, power_of_two), 4)


def long_cycle() -> Cells:
    job = ["@glider", "--torus", "101x103", "--stats", "-n"]
    return compare(life(*job, "1e12"), life(*job, "1e6", "--engine", "dense"), 1)


def identify_torus() -> Cells:
    job = ["--random", "64x64", "--torus", "64x64", "--seed", "bench"]
    return compare(life(*job, "-i"), life(*job, "-s", "--stats"), 2)


def identify_soups(count: int) -> Cells:
    soups = [f"@soup:bench{number}" for number in range(count)]
    return compare(life("-i", *soups), life("--soups", count, "--seed", "bench"), 6)


def place(count: int) -> Cells:
    def job(files: int) -> Command:
        return life("--stats", *(f"--place=p{number}:{number * 9},0" for number in range(files)))

    for number in range(count):
        Path(f"p{number}").write_text("bo$2bo$3o!")
    return compare(job(count), job(count // 10), 12)


def time_limit(seconds: int) -> Cells:
    job = ["--random", "300x300", "--seed", 1, "-r", "B34/S34", "-n", "1e9", "--stats=generation",
           "--time-limit", seconds]
    auto, dense = (int(timed(life(*job, "--engine", engine), [EXIT_LIMIT]).output.split()[-1])
                   for engine in ("auto", "dense"))
    return [f"{auto:,} generations", f"{dense:,}", Figure(dense / auto, at_most=1.25)]


TABLES = [
    Table(
        "Related jobs",
        "One thread. Each job's time is divided by that of the second job that its row names,\n"
        f"or by {GRACE_SECONDS * 1000:g} ms if that is more.",
        ["Job; related job", "Job", "Related job", "Ratio"],
        {
            **{f"step: gun, -e {step}; -e {power}": partial(step_size, step, power)
               for step, power in [(7, 8), (30, 32), (100, 128), (1000, 1024)]},
            **{f"analysis: {name}, {' '.join(options)}; on HashLife":
               partial(file_against_hash, source, 3, *options)
               for name, source in [("spacefiller", SPACEFILLER), ("breeder", BREEDER)]
               for options in [("-s", "-n", "1e6", "--stats"), ("-i", "-n", "1e6")]},
            "2c/5 gun, 10^5 generations; on HashLife":
                partial(file_against_hash, SHIP_GUN, 2, "-n", "1e5", "--stats"),
            "torus: glider on 101x103, 10^6 generations; on dense":
                partial(against_engine, "dense", 1.5, "@glider", "--torus", "101x103", "-n", "1e6"),
            "torus: the same for 10^12 generations; 10^6 on dense": long_cycle,
            "time limit: 2 s of B34/S34; on dense": partial(time_limit, 2),
            "identify: a soup on a 64x64 torus; -s": identify_torus,
            "identify: 2,000 soups; --soups": partial(identify_soups, 2000),
            "place: 30,000 files; 3,000": partial(place, 30000),
        }),
]
