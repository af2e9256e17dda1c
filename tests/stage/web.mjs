// The stage's modules. Node must be told that they are modules, as no package.json is beside them.

import { registerHooks } from "node:module";

registerHooks({
  load: (url, context, next) => next(url, url.endsWith(".js") ? { ...context, format: "module" } : context),
});

export const { Axis, tickText } = await import("../../playground/stage/web/axes.js");
export const { Player } = await import("../../playground/stage/web/player.js");
export const { readUnpacked } = await import("../../playground/stage/web/wire.js");
