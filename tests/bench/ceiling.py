"""How near the dense engine comes to the most that the core's logic units allow."""
import os
from functools import partial

from process import life, run, timed
from table import Cells, Figure, Table
from workloads import random_square


def share_of_ceiling(side: int, generations: int, goal: float) -> Cells:
    idle, busy = (timed(life(*random_square(side, torus=True), "-n", count, "--stats")).seconds
                  for count in (0, generations))
    rate = side * side * generations / (busy - idle)
    ceiling = float(run([os.environ["GATES"]]).output)
    return [f"{rate / 1e9:.0f}", f"{ceiling / 1e9:.0f}", Figure(rate / ceiling, at_least=goal)]


TABLES = [
    Table(
        "Against the core's limit",
        "Billions of cell updates a second for a soup on a torus, on one thread, without the time\n"
        "to make the soup. The ceiling is the core's best rate of vector logic instructions,\n"
        "divided by the 16 that a vector of cells needs (8 with AVX-512).",
        ["Torus, generations", "life", "Ceiling", "Share"],
        {
            "4096x4096, 1000": partial(share_of_ceiling, 4096, 1000, goal=0.75),
            "32768x32768, 200": partial(share_of_ceiling, 32768, 200, goal=0.70),
        }),
]
