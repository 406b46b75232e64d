"""Whether video frames are made faster than ffmpeg can take them."""
import os
from functools import partial

from process import installed, life, run, timed
from table import Cells, Figure, Table, duration
from workloads import from_golly

FRAMES = 60
GUN = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$" \
      "11bo3bo$12b2o!"


def against_ffmpeg(*arguments: object) -> Cells:
    ffmpeg = installed("ffmpeg")
    film = life(*arguments, "--size", "1920x1080", "-f", "y4m")
    made = timed([*film, "-o", os.devnull]).seconds
    run([*film, "-o", "film.y4m"])
    encoded = timed([ffmpeg, "-nostdin", "-i", "film.y4m", "-c:v", "libx264",
                     "-preset", "veryfast", "-f", "null", "-"]).seconds
    os.remove("film.y4m")
    return [duration(made), duration(encoded), Figure(encoded / made, at_least=1)]


def still(*source: object) -> Cells:
    return against_ffmpeg(*source, "-n", FRAMES - 1, "--theme", "age")


def zoom() -> Cells:
    galaxy = from_golly("HashLife/metapixel-galaxy.mc.gz")()
    start = "-2048,-2048,192,108"
    return against_ffmpeg(galaxy, "--key", f"0:0:{start}", "--key", f"2:60:{start}",
                          "--key", "20:4e5:fit", "--theme", "dark")


def soup(size: str) -> list[str]:
    return ["--random", size, "--torus", size, "--seed", "bench"]


TABLES = [
    Table(
        "Video",
        f"{FRAMES} frames of 1920x1080 y4m with `--theme age`, made on one thread, and encoded\n"
        "from a file by `ffmpeg -preset veryfast` on all CPUs. Both results are discarded.\n"
        "The zoom is 20 seconds with `--theme dark`, from 192 cells across to the whole pattern\n"
        "at generation 400,000.",
        ["Pattern", "life", "ffmpeg", "Times as fast"],
        {
            "glider gun": partial(still, "-p", GUN),
            "soup, 4 pixels a cell": partial(still, *soup("480x270")),
            "soup, a pixel a cell": partial(still, *soup("1920x1080")),
            "zoom out of the metapixel galaxy": zoom,
        }),
]
