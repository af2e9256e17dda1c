// Plotly, fetched once for the whole page. A fetch that fails is tried again.

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [500, 10_000];
const SOURCE = new URL("../../plotly.min.js", import.meta.url).href;
/** @type {Promise<any>} */
let loading;

/** @param {(plotly: unknown) => void} done @param {number} wait */
function attempt(done, wait) {
  const script = Object.assign(document.createElement("script"), { src: SOURCE });
  script.onload = () => done(Reflect.get(window, "Plotly"));
  script.onerror = () => {
    script.remove();
    setTimeout(attempt, wait, done, Math.min(2 * wait, LONGEST_WAIT_MS));
  };
  document.head.append(script);
}

export function loadPlotly() {
  loading ??= new Promise((done) => attempt(done, FIRST_WAIT_MS));
  return loading;
}
