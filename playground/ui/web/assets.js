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

export async function unpack(url) {
  const packed = await fetch(url);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).blob();
}

export function loadPlotly(url = new URL("../playground.ui.components.plotly/plotly.gz", import.meta.url)) {
  plotly ??= (async () => {
    const source = await unpack(url);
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

// A finger that drags across a chart means to scroll the page.
export const DRAG = matchMedia("(pointer: coarse)").matches ? false : "zoom";
