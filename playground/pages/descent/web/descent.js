// The Descent page's race. pages/descent/timeline.py is the other end.

import { element, fixed, number, setText } from "../../../stage/web/drawing.js";
import { mounting } from "../../../stage/web/mounting.js";
import { SimpleView } from "../../../stage/web/simple.js";
import { Fit, isOut, Losses, partOf } from "./charts.js";
import { Landscape } from "./landscape.js";
import { StartHandle } from "./start.js";

const COLUMNS = 5;

export class DescentView extends SimpleView {
  map = new Landscape("The loss for every pair of parameters, with each racer's path");
  fit = new Fit("The points, and each racer's model of them");
  losses = new Losses("Each racer's loss against iteration");
  handle = new StartHandle(this);
  table = element("table");
  sections = [this.section(this.map, "descent-map"), this.section(this.fit), this.section(this.losses)];

  constructor() {
    super("descent");
    const [map, ...charts] = this.sections.map(({ node }) => node);
    const beside = element("div", "descent-beside", ...charts, this.table, this.story);
    this.root.append(element("div", "descent-panels", map, beside));
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.root.classList.toggle("can-change", reply.look.canChange);
    setText(this.sections[0].caption, reply.look.canChange ? "drag the start" : "");
    if (reply.scene) this.open(Object.assign(/** @type {RaceScene} */ (reply.scene), { frames: reply.frames }));
    super.receive(reply);
  }

  /** @param {RaceScene} race */
  open({ names, racers, fit }) {
    const headings = ["racer", names.join(", "), "gradient", "loss", "outcome"].map((text) => element("th", "", text));
    const rows = racers.map(({ name, colour }) => {
      const row = element(
        "tr",
        "",
        element("th", "", name),
        ...Array.from({ length: COLUMNS - 1 }, () => element("td")),
      );
      row.style.setProperty("--racer", colour);
      return row;
    });
    this.table.replaceChildren(element("thead", "", element("tr", "", ...headings)), element("tbody", "", ...rows));
    setText(this.sections[1].caption, fit.formula);
  }

  /** @param {RaceFrame} frame */
  draw(frame) {
    const { racers, story, isTooFast } = this.map.race;
    this.handle.follow();
    this.paintPanels([this.map, this.fit, this.losses], frame);
    if (this.player.skipsWords) return;
    racers.forEach((racer, place) => {
      const [from, ending] = racer.ending;
      const point = partOf(frame.points, place);
      const isOffMap = point.some((value) => Math.abs(value) > this.map.race.map.reach);
      const texts = [
        point.map(fixed).join(", "),
        partOf(frame.gradients, place)
          .map((slope) => number(slope))
          .join(", "),
        number(frame.losses[place]),
        frame.iteration >= from ? ending : isOffMap ? "off the map" : "",
      ];
      const cells = this.table.tBodies[0].rows[place].querySelectorAll("td");
      for (const [column, text] of texts.entries()) setText(cells[column], text);
    });
    setText(this.story, story);
    this.story.classList.toggle("is-bad", isTooFast || racers.some((racer) => isOut(racer, frame)));
  }
}

export const mount = mounting(() => new DescentView());
