"""Run every lesson's experiments, and say which of its claims do not hold."""

import argparse
import sys
from pathlib import Path

from playground.lessons.catalogue import find_lessons, lessons_in

parser = argparse.ArgumentParser("python -m playground.lessons", description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, help="check these in place of the course")
folder = parser.parse_args().folder
if folder and not folder.is_dir():
    parser.error(f"{folder} is not a folder")

lessons, faults = lessons_in(folder) if folder else find_lessons()
faults += [f"{name}: {fault}" for name, lesson in lessons.items() for fault in lesson.faults()]
if not (lessons or faults):
    faults = [f"{folder} has no lessons: their names end in .md."]
verdict = f"All {len(lessons)} lessons hold." if len(lessons) > 1 else "The one lesson holds."
print("\n".join(faults) or verdict)
sys.exit(bool(faults))
