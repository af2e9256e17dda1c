"""Lessons: text files in course/, and the experiments that they run. See docs/lessons.md."""
