"""python -m benchmarks.speed [TOPIC ...] [--job JOB] [--seed N] [--most-rows N]"""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

SOURCES = {path.stem: path.read_text("utf-8") for path in Path(__file__).parent.glob("[a-z]*.py")}
TOPICS = sorted(name for name, source in SOURCES.items() if "\ndef run(" in source)

parser = argparse.ArgumentParser(description="Print the tables of docs/performance.md.")
parser.add_argument("topics", nargs="*", default=TOPICS, help=", ".join(TOPICS))
parser.add_argument("--job", action="append", help="time only this job against its peers")
parser.add_argument("--seed", type=int, default=1, help="another seed gives other inputs")
parser.add_argument("--most-rows", type=int, default=10_000_000)
arguments = parser.parse_args()
with tempfile.TemporaryDirectory() as folder:
    for topic in arguments.topics:
        print(f"\n## {topic}")
        module = import_module(f"benchmarks.speed.{topic}")
        module.run(folder, arguments.seed, arguments.job, arguments.most_rows)
