// The stage with no server: one reply holds the whole run.

import { loadPlotly, unpack } from "../assets.js";
import { View } from "./view.js";
import { readReply } from "./wire.js";

export async function replay(parent, runUrl, plotlyUrl) {
  const reply = readReply(await (await unpack(runUrl)).arrayBuffer());
  const view = new View(() => loadPlotly(plotlyUrl));
  const { player } = view;
  // Only the stops were recorded, so a step goes to the next of them.
  player.step = (by) => player.seek(player.stops[Math.max(0, player.position + by)] ?? Infinity);
  view.transport.step.title = "Go to the next recorded frame";
  player.onChange = () => {
    player.verdict = reply.verdicts[player.shown.iteration];
    view.paint();
  };
  parent.append(view.root);
  view.receive(reply);
}
