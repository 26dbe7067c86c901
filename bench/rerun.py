"""Measures again what the docs show, and writes their tables and plots. It needs NumPy, PyTorch and PyTorch Geometric."""

import argparse
import pathlib
import re
import shutil

import headlines
import sweep
from runner import HERE, Runner

PARTS = ("headlines", "studies", "sweep")
STUDIES = {
    "partition": "synthetic:products --lr 0.0001",
    "batch-size": "synthetic:reddit --lr 0.001 --epochs 100",
    "sample-rate": "synthetic:products --lr 0.0001 --epochs 100",
    "transfer": "synthetic:products",
    "hybrid-transfer": "synthetic:reddit",
    "pipeline": "synthetic:products",
    "cache": "synthetic:products",
}


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=pathlib.Path, required=True, help="the folder for all results; those already there are kept")
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part; the sweep needs no GPU")
    parser.add_argument("--pubmed", type=pathlib.Path, help="for the headlines: Pubmed, in OGB's raw layout")
    parser.add_argument("--artist", type=pathlib.Path, help="for the headlines: SNAP's artist graph")
    parser.add_argument("--data", action="append", default=[], help="for the sweep: one more graph")
    parser.add_argument("--docs", action="store_true", help="also replace the tables and plots in the README and docs/")
    options = parser.parse_args()
    options.only = options.only or PARTS
    if set(options.only) != {"sweep"} and not sweep.ON_GPU:
        parser.error("PyTorch finds no GPU (use --only sweep)")
    if "headlines" in options.only and not (options.pubmed and options.artist):
        parser.error("the headlines need --pubmed and --artist")
    return options


def replace_in_docs(name, text):
    """A table stands between two comments with its name."""
    block = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    for page in [HERE.parent / "README.md", *HERE.parent.glob("docs/*.md")]:
        changed, count = block.subn(lambda found: f"{found[1]}{text}\n{found[2]}", page.read_text("utf-8"))
        if count:
            page.write_text(changed, "utf-8")


def tables(runner, options):
    if "headlines" in options.only:
        yield from headlines.tables(runner, options)
    if "sweep" in options.only:
        for device in ["cuda"] + ["tornado"] * headlines.HAS_TORNADO if sweep.ON_GPU else ["cpu"]:
            yield from sweep.tables(runner, options.data, device)


def main():
    options = parse()
    runner = Runner(options.out)
    for name, text in tables(runner, options):
        (runner.folder / f"{name}.md").write_text(text + "\n", "utf-8")
        print(f"{name}\n\n{text}\n", flush=True)
        if options.docs:
            replace_in_docs(name, text)
    for name, words in STUDIES.items() if "studies" in options.only else ():
        found = runner.gyre(f"study-{name}", f"study {name} --overwrite --data {words} --out", runner.folder)[-1]
        print(f"{name}: {found['winner']} won, as {found['reason']}", flush=True)
        if options.docs:
            shutil.copy(runner.folder / f"{name}.png", HERE.parent / "docs/plots")


if __name__ == "__main__":
    main()
