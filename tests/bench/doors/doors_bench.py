#!/usr/bin/python3
"""Every kind of work through every door, as whole processes on one core, at three sizes of input.

Prints Markdown tables. A cell is the best of three wall-clock times in milliseconds, for the tiny,
the usual and the ten times larger input.

In the tables of training and running, the command line and jobs decode JPEG and CSV files, as users
bring them, and the other doors get the same values raw. The `identity` row shows what that costs.
"""

import json
import os
import shlex
import subprocess
import tempfile
import time
import wave
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

BUILD = Path("@PROJECT_BINARY_DIR@")
PHOTOS = sorted(Path("@PROJECT_SOURCE_DIR@/samples/photos").glob("*.jpg"))
RADIAL = f"{BUILD}/bin/radial"


@dataclass(frozen=True)
class Input:
    source: str  # a launch line's first node
    raw: str  # the same data for the API: a file, then its shape
    caps: str = ""  # and for GStreamer
    files: str = ""  # a folder that holds the same pictures as 0.jpg, 0.png, 0.bmp, 1.jpg, ...


def frames(width: int, height: int, count: int) -> Input:
    """Mosaics of the sample photos, turned on their side and each shifted differently."""
    name = f"frames{width}x{count}"
    Path(name).mkdir()
    strip = np.hstack([cv2.resize(np.rot90(cv2.imread(str(photo))), (400, 600)) for photo in PHOTOS])
    with open(f"{name}.raw", "wb") as raw:
        for index in range(count):
            frame = np.tile(np.roll(strip, (-270, -1700 - 411 * index), axis=(0, 1)), (height // 600 + 1, 2, 1))[:height, :width]
            cv2.imwrite(f"{name}/{index}.jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 90))
            frame = cv2.imread(f"{name}/{index}.jpg")  # so that every door gets the same pixels
            cv2.imwrite(f"{name}/{index}.png", frame)
            cv2.imwrite(f"{name}/{index}.bmp", frame)
            raw.write(frame.tobytes())
    return Input(f"imagesrc location={name}/*.jpg label-from=folder", f"{name}.raw frames {width} {height}",
                 f"filesrc location={name}.raw blocksize={3 * width * height} ! rawvideoparse format=bgr width={width} height={height}", name)


def rows(name: str, values: np.ndarray, labels: np.ndarray, settings: str = "", names: str = "") -> Input:
    header = (names or ",".join(f"c{column}" for column in range(values.shape[1]))) + ",label"
    np.savetxt(f"{name}.csv", np.column_stack([values, labels]), ["%.4f"] * values.shape[1] + ["%d"], ",", header=header, comments="")
    values.tofile(f"{name}.raw")
    return Input(f"tablesrc location={name}.csv {settings}", f"{name}.raw rows {values.shape[1]} 256")


def table(count: int) -> Input:
    """48 columns, in which each of eight classes is four overlapping clusters."""
    centres = np.random.default_rng(0).normal(0, 0.7, (32, 48))
    random = np.random.default_rng(count)
    cluster = random.integers(32, size=count)
    return rows(f"table{count}", centres[cluster] + random.normal(0, 1, (count, 48)), cluster % 8)


def signal(count: int) -> Input:
    """Six channels at 100 Hz, whose tone changes with the class every 256 samples."""
    label = np.arange(count) // 256 % 4
    phase = np.cumsum(0.1 + 0.05 * label)[:, None] * np.arange(1, 7) / 2
    return rows(f"signal{count}", np.sin(phase) + np.random.default_rng(count).normal(0, 0.5, phase.shape), label, "rate=100")


def points(count: int) -> Input:
    """Eleven points in space a row, whose spread grows with the class."""
    label = np.arange(count) % 4
    values = np.random.default_rng(count).normal(0, 1, (count, 33)) * (1 + label)[:, None]
    return rows(f"points{count}", values, label, names=",".join(f"{axis}{point}" for point in range(11) for axis in "XYZ"))


def sound(seconds: int, rate: int) -> Input:
    """Files of a second, each one of four tones in noise."""
    name = f"sound{seconds}at{rate}"
    Path(name).mkdir()
    with open(f"{name}.raw", "wb") as raw:
        for index in range(seconds):
            tone = np.sin(np.arange(rate) * (2000 + 900 * (index % 4)) / rate) / 4
            samples = (32768 * (tone + np.random.default_rng(index).normal(0, 0.05, rate))).astype("<i2")
            with wave.open(f"{name}/{index % 4}_{index}.wav", "wb") as file:
                file.setparams((1, 2, rate, 0, "NONE", ""))
                file.writeframes(samples.tobytes())
            raw.write((samples / 32768).tobytes())
    return Input(f"wavsrc location={name} label-from={{}}_*", f"{name}.raw rows 1 4096 {rate}")


def measure(command: str) -> tuple[float, float]:
    """Milliseconds, and peak megabytes as GNU time sees them."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2000:
        start = time.perf_counter()
        result = subprocess.run(["/usr/bin/time", "-f%M", *shlex.split(command)], capture_output=True, text=True, check=False)
        times.append(1000 * (time.perf_counter() - start))
        if result.returncode != 0:
            raise RuntimeError(f"{command}\n{result.stderr}")
    return min(times), int(result.stderr.split()[-1]) / 1024


def as_job(line: str, command: str) -> str:
    nodes = {}
    elements = [list(group) for is_link, group in groupby(shlex.split(line), "!".__eq__) if not is_link]
    for index, (node_type, *settings) in enumerate(elements):
        nodes[f"n{index}"] = {"type": node_type, **dict(setting.split("=", 1) for setting in settings)}
    step = {"command": command, "nodes": nodes, "links": [" ! ".join(nodes)]}
    Path("job.yaml").write_text(json.dumps({"steps": {"only": step}}))
    return f"{RADIAL} run --fresh --threads 1 job.yaml"


def print_row(name: str, inputs: list[Input], doors: list[Callable[[Input], str]]) -> None:
    results = [[measure(door(each)) for each in inputs] for door in doors]
    cells = [" / ".join(f"{milliseconds:,.0f}" for milliseconds, _ in door) for door in results]
    memory = " / ".join(f"{megabytes:.0f}" for _, megabytes in results[0])
    print(f"| {name} | {memory} | {' | '.join(cells)} |", flush=True)


def time_run(name: str, nodes: str, inputs: list[Input]) -> None:
    doors: list[Callable[[Input], str]] = [
        lambda each: f"{RADIAL} launch --threads 1 {each.source} ! {nodes} ! nullsink",
        lambda each: as_job(f"{each.source} ! {nodes} ! nullsink", "run"),
        lambda each: f"{BUILD}/bench/api_door '{nodes}' {each.raw}",
    ]
    if inputs[0].caps:
        doors.append(lambda each: f"gst-launch-1.0 -q {each.caps} ! radialfilter 'pipeline={nodes}' ! fakesink")
    print_row(name, inputs, doors)


def time_training(name: str, nodes: str, inputs: list[Input]) -> None:
    """Leaves the model of the usual input as NAME.yaml."""

    def train(each: Input) -> str:
        model = name if each is inputs[1] else "other"
        return f"{RADIAL} train --threads 1 -o '{model}.yaml' {each.source} name=source ! {nodes}"

    branches = "source." in nodes
    print_row(name, inputs, [train] if branches else [train, lambda each: as_job(f"{each.source} ! {nodes}", "train")])


def time_line(name: str, line: Callable[[Input], str], inputs: list[Input]) -> None:
    """For the sources and sinks, which only a whole pipeline has."""
    print_row(name, inputs, [lambda each: f"{RADIAL} launch --threads 1 {line(each)}", lambda each: as_job(line(each), "run")])


def time_reading(extension: str, decoder: str, inputs: list[Input]) -> None:
    """Here every door decodes the files."""

    def line(each: Input) -> str:
        return f"imagesrc location={each.files}/*.{extension} ! identity ! nullsink"

    doors: list[Callable[[Input], str]] = [
        lambda each: f"{RADIAL} launch --threads 1 {line(each)}",
        lambda each: as_job(line(each), "run"),
    ]
    if decoder:
        doors.append(lambda each: f"gst-launch-1.0 -q multifilesrc location={each.files}/%d.{extension} ! {decoder} "
                                  "! videoconvert ! video/x-raw,format=BGR ! radialfilter pipeline=identity ! fakesink")
    print_row(extension, inputs, doors)


def main() -> None:
    pictures = [frames(64, 48, 1), frames(640, 480, 20), frames(2024, 1518, 20)]
    few_pictures = [pictures[0], frames(320, 240, 1), frames(1012, 759, 1)]
    tables = [table(count) for count in (100, 5_000, 50_000)]
    signals = [signal(count) for count in (2_048, 100_000, 1_000_000)]
    point_sets = [points(count) for count in (100, 5_000, 50_000)]
    sounds, fast_sounds = ([sound(seconds, rate) for seconds in (8, 60, 600)] for rate in (16_000, 44_100))

    print("| Training | Peak MB | Command line | Job |\n|---|---|---|---|")
    for learner in ("compact", "zoned", "dda", "hpl", "tr"):
        time_training(learner, f"rce learner={learner}", tables)
    time_training("zoned, hardware", "rce learner=zoned backend=hardware", tables)
    time_training("points", "features ! rce", point_sets)
    time_training("sound", "window seconds=1 hop-seconds=1 ! features ! rce", sounds)
    time_training("signal", "window ! features ! rce", signals)
    time_training("tiles", "window ! features ! rce", pictures)
    for stage in ("gradient", "pixels", "context"):
        time_training(stage, f"rbfnn name=n inputs={stage} source. ! canny low=30 high=60 ! n.target", pictures)
    time_training("gradient, hardware", "rbfnn name=n backend=hardware source. ! canny low=30 high=60 ! n.target", pictures)
    print_row("teach", tables, [lambda each: f"{RADIAL} teach --threads 1 -o other.yaml {each.source} ! model location=compact.yaml"])

    print("\n| Sources and sinks | Peak MB | Command line | Job |\n|---|---|---|---|")
    for sink in ("score", "tablesink location=out.csv", "tablesink location=out.jsonl"):
        time_line(sink, lambda each, sink=sink: f"{each.source} ! model location=compact.yaml ! {sink}", tables)
    for sink in ("imagesink location=out/{stem}.png", "imagesink location=out/{stem}.jpg", "gstsink pipeline=fakesink"):
        time_line(sink, lambda each, sink=sink: f"{each.source} ! rbfnn ! {sink}", pictures)
    time_line("gstsrc", lambda each: f"gstsrc 'pipeline={each.caps}' ! nullsink", pictures)
    time_line("testsrc", lambda each: f"{each.source} ! nullsink", [Input(f"testsrc packets={count}", "") for count in (1, 10_000, 100_000)])

    print("\n| Reading files | Peak MB | Command line | Job | GStreamer |\n|---|---|---|---|---|")
    for extension, decoder in (("jpg", "jpegdec"), ("png", "pngdec"), ("bmp", "")):
        time_reading(extension, decoder, pictures)

    print("\n| Running | Peak MB | Command line | Job | C++ API | GStreamer |\n|---|---|---|---|---|---|")
    for nodes in ("identity", "canny", "resize scale=0.5", "digitize bin=2"):
        time_run(nodes, nodes, pictures)
    time_run("tiles, overlay", "model location=tiles.yaml ! overlay", pictures)
    time_run("tiles, verdict", "model location=tiles.yaml ! verdict good=frames640x20", pictures)
    time_run("compact, vote", "model location=compact.yaml ! vote", tables)
    time_run("sound, resampled", "model location=sound.yaml", fast_sounds)
    for model, fast, clocked in (
        ("gradient", pictures, few_pictures), ("pixels", pictures, few_pictures), ("context", pictures, few_pictures),
        ("tiles", pictures, few_pictures), ("compact", tables, tables), ("zoned", tables, tables), ("signal", signals, signals),
        ("points", point_sets, point_sets), ("sound", sounds, sounds),
    ):
        time_run(model, f"model location={model}.yaml", fast)
        time_run(f"{model}, hardware", f"model location={model}.yaml backend=hardware", clocked)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # OpenCV and GStreamer would take more
        os.environ.update(XDG_STATE_HOME=folder, GST_PLUGIN_PATH=f"{BUILD}/lib/gstreamer-1.0", GST_REGISTRY=f"{folder}/registry")
        main()
