"""Show a figure. Unlike st.plotly_chart, this updates in place and reports clicks on heatmaps."""

from collections.abc import Callable

from plotly.io.json import to_json_plotly

from playground.charts.style import Figure
from playground.ui.components import WEB, Act, mount


def show_chart(
    figure: Figure | Callable[[], Figure],
    key: str,
    alt: str,
    height: int = 300,
    on_click: Act | None = None,
) -> None:
    """`alt` describes the chart to a screen reader, and `on_click` gets the point's x, y and trace.

    A function in place of the figure makes the chart live.
    """

    def content() -> str:
        shown = figure() if callable(figure) else figure
        about = {"alt": alt, "height": height, "clicks": bool(on_click)}
        return str(to_json_plotly({"figure": shown, **about}))

    mount(WEB / "chart.js", key, content if callable(figure) else content(), on_click)
