"""Everyone's result on one picture."""

from functools import partial

from playground.charts.markup import text
from playground.charts.thumbnail import run_picture
from playground.lessons.room.rooms import Result
from playground.runs.run import run_for
from playground.runs.setup import PAGE_SETTINGS, differences
from playground.server.turns import take_turns

MOST_TILES = 60
PATIENCE_SECONDS = 0.05  # for each run that the server has dropped; the next drawing goes on


def wall(results: list[Result]) -> tuple[str, bool]:
    """Return the HTML, and whether every run has been trained as far as its student's."""
    if not results:
        return "<p>Each student's picture appears here once they open this step.</p>", True
    shown = results[:MOST_TILES]
    differing = differences([result.recipe.setup for result in shown])
    tiles, is_whole = [], True
    for place, (recipe, iteration) in enumerate(shown):
        run = run_for(recipe)
        if run.reached < iteration:
            is_whole &= take_turns(partial(run.train_towards, iteration), PATIENCE_SECONDS)
        iteration = min(iteration, run.reached)
        label = ", ".join(
            f"{PAGE_SETTINGS[name].label.lower()} {texts[place]}"
            for name, texts in differing.items()
        )
        measures = run.measures_at(iteration)
        score = run.problem.write_score(float(measures.train_score))
        state = f"{score} at {iteration:,}" if iteration else "not started"
        tiles.append(
            f'<figure><img alt="" src="{run_picture(run, iteration)}">'
            f"<figcaption>{text(label)}<br><b>{state}</b></figcaption></figure>"
        )
    across = next(count for count in range(3, 13) if count * round(0.55 * count) >= len(tiles))
    about = (
        f"Under each are its training {run.problem.score_name} and the iteration it has reached."
    )
    if run.problem.dataset.picture_width:
        about = f"Each shows the ink that a network's first units look for. {about}"
    more = (
        f" These are the first {len(shown)} of {len(results)}." if len(results) > len(shown) else ""
    )
    return (
        f'<div class="room-wall" style="--across: {across}">{"".join(tiles)}</div>'
        f"<p>{about}{more}</p>"
    ), is_whole
