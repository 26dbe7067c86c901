"""Runs Gyre and its peers for rerun.py, and formats what they measured."""

import json
import math
import pathlib
import shutil
import subprocess
import sys
import time

HERE = pathlib.Path(__file__).resolve().parent


class Runner:
    """Each result is kept in the folder under its name, and is not measured again, so a run that was cut off goes on."""

    def __init__(self, folder):
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.launcher = next(path for path in (HERE.parent / "gyre", HERE.parent / "bin/gyre") if path.exists())
        self.cards = set()

    def kept(self, name):
        return self.folder / f"{name}.rows.json"

    def once(self, name, measure):
        file = self.kept(name)
        if not file.exists():
            print(name, file=sys.stderr, flush=True)
            file.write_text(json.dumps(measure(), indent=1))
        rows = json.loads(file.read_text())
        self.cards.update(row["card"] for row in rows if "card" in row)
        return rows

    def rows(self, name, *command):
        """The JSON objects that a command prints. Each gets the seconds from its launch to its exit."""

        def measure():
            start = time.perf_counter()
            done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
            if done.returncode:
                sys.exit(f"{name} failed:\n{done.stderr}")
            seconds = time.perf_counter() - start
            return [{**json.loads(line), "wallSeconds": seconds} for line in done.stdout.splitlines()]

        return self.once(name, measure)

    def gyre(self, name, words, *more):
        return self.rows(name, self.launcher, *words.split(), *more, "--json")

    def bench(self, name, words, *more):
        return self.gyre(name, "bench " + words, *more, "--out", self.folder / f"{name}.jmh.json")

    def bench_and_dump(self, name, words, *more):
        """Also returns the folder of the suite's graphs. Gyre would refuse those of a run that was cut off."""
        graphs = self.folder / f"{name}-graphs"
        if graphs.exists() and not self.kept(name).exists():
            shutil.rmtree(graphs)
        return self.bench(name, words, *more, "--dump", graphs), graphs

    def peer(self, script, *arguments):
        return self.rows(script, sys.executable, HERE / f"{script}.py", *arguments)


def where(rows, **wanted):
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def millis(rows, key="micros"):
    return [row[key] / 1e3 for row in rows]


def ratios(slow, fast):
    return [a / b for a, b in zip(slow, fast, strict=True)]


def number(value):
    """Three significant digits, or all of a larger whole number."""
    if isinstance(value, str):
        return value
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value))) if value else 0}f}"


def table(header, *rows):
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(map(number, line)) + " |" for line in lines)
