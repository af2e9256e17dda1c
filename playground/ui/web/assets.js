// Files that are fetched once for the whole page.

const styles = new Map();

export function loadStyle(url) {
  if (!styles.has(url.href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: url });
    styles.set(url.href, new Promise((done) => (link.onload = link.onerror = done)));
    document.head.append(link);
  }
  return styles.get(url.href);
}

let plotly;

export function loadPlotly() {
  plotly ??= (async () => {
    const packed = await fetch(new URL("../playground.ui.components.plotly/plotly.gz", import.meta.url));
    const source = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
    const script = document.createElement("script");
    script.src = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    await new Promise((done) => {
      script.onload = done;
      document.head.append(script);
    });
    URL.revokeObjectURL(script.src);
    return window.Plotly;
  })();
  return plotly;
}
