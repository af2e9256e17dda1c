"""Run every lesson's experiments, and say which of its claims do not hold."""

import sys

from playground.lessons.catalogue import find_lessons

lessons, faults = find_lessons()
faults += [f"{name}: {fault}" for name, lesson in lessons.items() for fault in lesson.faults()]
print("\n".join(faults) or f"All {len(lessons)} lessons hold.")
sys.exit(bool(faults))
