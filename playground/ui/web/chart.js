// A Plotly figure, specified in Python and coloured to suit the page.

import { loadPlotly } from "./assets.js";

const BUTTONS = [["zoom2d", "pan2d", "resetScale2d", "toImage"]];

export async function mount({ data, parentElement, setTriggerValue }) {
  const { figure, alt, height, clicks, name } = JSON.parse(new TextDecoder().decode(data));
  const chart = parentElement.querySelector(".chart") ?? parentElement.appendChild(document.createElement("div"));
  chart.classList.add("chart");
  chart.style.height = `${height}px`;
  Object.assign(chart, { role: "img", ariaLabel: alt, latest: figure });
  const plotly = await loadPlotly();
  if (chart.latest !== figure || !chart.isConnected) return;

  const style = getComputedStyle(chart);
  const paper = style.getPropertyValue("--st-background-color");
  const font = { color: style.color, family: style.fontFamily, size: 0.9 * parseFloat(style.fontSize) };
  const modebar = { bgcolor: paper, color: "#8a8f98", activecolor: style.color };
  const layout = { font, modebar, hoverlabel: { bgcolor: paper, font }, uirevision: name, ...figure.layout };
  const first = !chart.on;
  await plotly.react(chart, figure.data, layout, { displaylogo: false, modeBarButtons: BUTTONS });
  chart.dataset.chart = name;
  chart.removeAllListeners("plotly_click");
  if (clicks) {
    chart.on("plotly_click", ({ points: [{ x, y, curveNumber }] }) => setTriggerValue("click", { x, y, trace: curveNumber }));
  }
  if (!first) return;
  const resized = new ResizeObserver(() => {
    if (chart.clientWidth) return plotly.Plots.resize(chart).catch(() => {}); // it may be gone by then
    if (chart.isConnected) return;
    resized.disconnect();
    plotly.purge(chart);
  });
  resized.observe(chart);
}
