"""Find the lessons: the course that comes with the playground, then a teacher's own."""

import os
import re
from functools import lru_cache
from pathlib import Path

from playground.lessons.lesson import OTHER_COURSE, Lesson
from playground.lessons.reading import LessonError, read_lesson

COURSE = Path(__file__).parent / "course"
FOLDER_VARIABLE = "PLAYGROUND_LESSONS"
MARKDOWN = {".md", ".markdown"}


def find_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """Each lesson by its name in links, and what is wrong with any file that is not one."""
    lessons, refusals = lessons_in(COURSE)
    if own := os.environ.get(FOLDER_VARIABLE):
        if not Path(own).is_dir():
            refusals.append(f"{FOLDER_VARIABLE} does not name a folder.")
        own_lessons, own_refusals = lessons_in(Path(own))
        lessons, refusals = lessons | own_lessons, refusals + own_refusals
    return _by_course(lessons), refusals


def lessons_in(folder: Path) -> tuple[dict[str, Lesson], list[str]]:
    lessons, refusals = {}, []
    for path in sorted(folder.glob("[!.]*")):  # editors and macOS leave hidden files about
        if not MARKDOWN & {suffix.lower() for suffix in path.suffixes}:
            continue
        # The number in front only orders the files, so renumbering breaks no link.
        name = re.sub(r"^\d+[-_ ]+(?=.)", "", path.stem.strip()).lower()
        try:
            lessons[name] = _lesson_in(path, path.stat().st_mtime_ns)
        except (LessonError, OSError) as refusal:
            cause = refusal.strerror if isinstance(refusal, OSError) else refusal
            refusals.append(f"The lesson {path.name} was left out: {cause}.")
    return lessons, refusals


def _by_course(lessons: dict[str, Lesson]) -> dict[str, Lesson]:
    """Courses in the order of their first files, and last the lessons that are in none."""
    named = (lesson.course for lesson in lessons.values() if lesson.course != OTHER_COURSE)
    courses = [*dict.fromkeys(named), OTHER_COURSE]
    return dict(sorted(lessons.items(), key=lambda named: courses.index(named[1].course)))


@lru_cache(maxsize=256)
def _lesson_in(path: Path, changed_at: int) -> Lesson:
    if path.suffix.lower() not in MARKDOWN:
        raise LessonError(f"its name must end in .md, not {path.suffix}")
    return read_lesson(path.read_bytes())
