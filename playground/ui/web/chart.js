// A Plotly figure, specified in Python and coloured to suit the page.

import { loadPlotly } from "./plotly.js";

/** @typedef {HTMLElement & Record<string, any>} Chart Plotly adds its own methods to the element. */

// A finger that drags across a chart means to scroll the page.
const DRAG = matchMedia("(pointer: coarse)").matches ? false : "zoom";
const BUTTONS = [["zoom2d", "pan2d", "resetScale2d", "toImage"]];

/** @param {Component<string>} component */
export async function mount({ key: name, data: source, parentElement, ask }) {
  const { figure, alt, height, clicks } = JSON.parse(source);
  /** @type {Chart} */
  const chart = parentElement.querySelector(".chart") ?? parentElement.appendChild(document.createElement("div"));
  chart.classList.add("chart");
  chart.style.height = `${height}px`;
  Object.assign(chart, { role: "figure", ariaLabel: alt, latest: figure });
  const plotly = await loadPlotly();
  if (chart.latest !== figure || !chart.isConnected) return;

  const style = getComputedStyle(chart);
  const paper = style.getPropertyValue("--st-background-color");
  // Every rerun mounts every chart, and most of them have not changed.
  if (chart.showing === source + paper) return;
  chart.showing = source + paper;

  const font = { color: style.color, family: style.fontFamily, size: 0.9 * parseFloat(style.fontSize) };
  const modebar = { bgcolor: paper, color: style.getPropertyValue("--st-gray-color"), activecolor: style.color };
  const layout = {
    font,
    modebar,
    hoverlabel: { bgcolor: paper, font },
    uirevision: name,
    dragmode: DRAG,
    ...figure.layout,
  };
  const first = !chart.on;
  await plotly.react(chart, figure.data, layout, { displaylogo: false, modeBarButtons: BUTTONS });
  Object.assign(chart.dataset, { chart: name, drawn: performance.now() });
  chart.removeAllListeners("plotly_click");
  if (clicks) {
    /** @param {{ points: Record<string, unknown>[] }} event */
    const report = ({ points: [{ x, y, curveNumber }] }) => ask({ x, y, trace: curveNumber });
    chart.on("plotly_click", report);
  }
  if (first) followSize(chart, plotly);
}

/** @param {Chart} chart @param {any} plotly */
function followSize(chart, plotly) {
  let { clientWidth: width, clientHeight: height } = chart;
  const resized = new ResizeObserver(() => {
    if (!chart.isConnected) {
      resized.disconnect();
      plotly.purge(chart);
    } else if (chart.clientWidth && (chart.clientWidth !== width || chart.clientHeight !== height)) {
      ({ clientWidth: width, clientHeight: height } = chart);
      plotly.Plots.resize(chart).catch(() => {}); // it may be gone by then
    }
  });
  resized.observe(chart);
}
