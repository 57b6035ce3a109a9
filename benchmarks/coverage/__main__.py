"""python -m benchmarks.coverage [TOPIC ...] [--studies N]"""

import argparse
from importlib import import_module
from pathlib import Path

SOURCES = {path.stem: path.read_text("utf-8") for path in Path(__file__).parent.glob("[a-z]*.py")}
TOPICS = sorted(name for name, source in SOURCES.items() if "\ndef run(" in source)

parser = argparse.ArgumentParser(description="Print the coverage tables of docs/coverage.md.")
parser.add_argument("topics", nargs="*", default=TOPICS, help=", ".join(TOPICS))
parser.add_argument("--studies", type=int, default=1500, help="simulated studies per cell")
arguments = parser.parse_args()
for topic in arguments.topics:
    print(f"\n## {topic}")
    import_module(f"benchmarks.coverage.{topic}").run(arguments.studies)
