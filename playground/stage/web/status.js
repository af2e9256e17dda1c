// The diagnosis, and the button that applies its suggestion.

import { element, setChanged, setText, whole } from "./drawing.js";

/** @import { Hands } from "./hands.js" */
/** @import { Player } from "./player.js" */

export class Status {
  /** @param {Player} player @param {Hands} hands */
  constructor(player, hands) {
    this.player = player;
    this.when = element("strong");
    this.sentence = element("span");
    this.cure = Object.assign(element("button"), { type: "button" });
    this.cure.onclick = () => hands.change({ cure: player.verdict.iteration });
    this.more = Object.assign(element("button", "", "Keep going"), { type: "button" });
    this.more.title = "Train this run for as long again";
    this.more.onclick = () => hands.change({ more: true });
    this.box = element("div", "stage-status", element("p", "", this.when, this.sentence), this.cure, this.more);
  }

  /** @param {Frame} frame @param {boolean} canChange */
  paint(frame, canChange) {
    const { verdict, playing, chasing } = this.player;
    // While playing it is renewed every second, so it says which iteration it is about.
    const isCurrent = verdict.iteration === frame.iteration;
    setText(this.when, `Iteration ${whole(verdict.iteration)}. `);
    const isWaiting = isCurrent && !playing && !chasing;
    setText(this.sentence, verdict.sentence + (isWaiting ? verdict.prompt : ""));
    setText(this.cure, verdict.suggestion);
    setChanged(this.cure, { hidden: !canChange || !verdict.suggestion });
    const { scene } = this.player;
    setChanged(this.more, { hidden: !canChange || !scene.canGoOn || frame.iteration < scene.plannedEnd });
    setChanged(this.box, { ariaLive: playing ? "off" : "polite" });
    setChanged(this.box.dataset, { kind: verdict.kind, healthy: String(verdict.healthy), current: String(isCurrent) });
  }
}
