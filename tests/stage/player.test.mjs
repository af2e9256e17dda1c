// The player, against a fake clock and server. test_player.py runs this file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, packed, Server } from "./fakes.mjs";
import { Axis, Player, readUnpacked, tickText } from "./web.mjs";

async function opened(options) {
  const clock = new Clock();
  const seen = [];
  const player = new Player(() => seen.at(-1) !== player.shown?.iteration && seen.push(player.shown?.iteration));
  const server = new Server(clock, player, options);
  server.reply();
  await clock.pass(1000);
  return { clock, player, server, seen };
}

test("it ignores its controls until a run has arrived", () => {
  new Clock();
  let changes = 0;
  const player = new Player(() => changes++);
  player.pause();
  player.toggle();
  player.step(1);
  player.seek(Infinity);
  assert.deepEqual([changes, player.playing], [0, false]);
});

test("it opens paused, and then leaves the server alone", async () => {
  const { clock, player, server } = await opened();
  const asked = server.requests.length;
  await clock.pass(20_000);
  assert.deepEqual([player.shown.iteration, player.playing, server.requests.length], [0, false, asked]);
});

test("it plays the run in ten seconds, then pauses and says where", async () => {
  const { clock, player, server, seen } = await opened();
  player.play();
  await clock.pass(9500);
  assert.ok(player.playing);
  await clock.pass(1000);
  assert.deepEqual(seen, server.stops);
  assert.deepEqual([server.requests.at(-1).shown, server.requests.at(-1).playing], [6000, false]);
  assert.deepEqual(
    player.history.map((row) => row[0]),
    server.stops,
  );
});

test("a slow server slows it down, but no stop is skipped", async () => {
  const { clock, player, server, seen } = await opened({ delay: 400, mostFrames: 8 });
  player.play();
  await clock.pass(15_000);
  assert.ok(player.playing);
  await clock.pass(60_000);
  assert.deepEqual(seen, server.stops);
});

test("above the screen's rate it fetches only the stops that it shows", async () => {
  const { clock, player, server } = await opened();
  player.speed = 4;
  server.requests.length = 0;
  player.play();
  await clock.pass(4000);
  assert.equal(player.shown.iteration, 6000);
  assert.ok(server.requests.flatMap(({ want }) => want).every((iteration) => iteration % 40 === 0));
});

test("Play at the end starts again", async () => {
  const { clock, player } = await opened();
  player.seek(Infinity);
  await clock.pass(500);
  assert.equal(player.shown.iteration, 6000);
  player.play();
  assert.deepEqual([player.shown.iteration, player.playing], [0, true]);
});

test("quick steps all count, and the next is fetched ahead", async () => {
  const { clock, player } = await opened();
  for (const by of [-1, 1, 1, 1]) player.step(by);
  await clock.pass(500);
  assert.equal(player.shown.iteration, 3);
  player.step(1);
  assert.equal(player.shown.iteration, 4);
});

test("a request that was lost with the connection is sent again", async () => {
  const { clock, player, server } = await opened();
  server.toLose = 1;
  player.seek(5000);
  await clock.pass(1000);
  assert.equal(player.shown.iteration, 0);
  await clock.pass(10_000);
  assert.equal(player.shown.iteration, 5000);
});

test("it stops asking when the page no longer has it", async () => {
  const { clock, player, server } = await opened();
  const asked = server.requests.length;
  server.hasPlayer = false;
  player.seek(5000);
  await clock.pass(1000);
  const unanswered = server.requests.length;
  await clock.pass(10_000);
  assert.ok(unanswered > asked);
  assert.equal(server.requests.length, unanswered);
});

test("a hidden tab asks for nothing", async () => {
  const { clock, player, server } = await opened();
  const asked = server.requests.length;
  document.hidden = true;
  player.seek(5000);
  await clock.pass(10_000);
  assert.equal(server.requests.length, asked);
});

test("a cue is followed once, and a new run drops the old frames", async () => {
  const { clock, player, server } = await opened();
  server.cue = { id: "second", iteration: 300, play: false };
  server.reply();
  assert.equal(player.shown.iteration, 300);
  player.seek(10);
  server.reply();
  await clock.pass(500);
  assert.equal(player.shown.iteration, 10);
  Object.assign(server, { id: "another run", cue: { id: "third", iteration: 0, play: null } });
  server.reply();
  player.seek(300);
  assert.equal(player.shown.iteration, 0);
});

test("a reply's frames are added up from their changes", () => {
  const { end, losses, frames } = readUnpacked(packed({ end: 7 }, 0, [[0.25, 0.5]], [3, 7, 300]));
  assert.deepEqual([end, ...losses], [7, 0.25, 0.5]);
  assert.deepEqual(
    frames.flatMap(({ iteration, measures }) => [iteration, ...measures]),
    [3, -3, 7, -7, 300, -300],
  );
});

test("on a narrow link it gets coarser, stays steady, and asks for no frame twice", async () => {
  const { clock, player, server, seen } = await opened({ delay: 300, bytesPerSecond: 30_000 });
  await clock.pass(2000);
  player.play();
  for (let count = seen.length; player.shown.iteration < 6000; count = seen.length) {
    await clock.pass(300);
    assert.ok(seen.length > count);
  }
  assert.equal(server.requests.at(-1).coarseness, 3);
  const asked = server.requests.flatMap(({ want }) => want);
  assert.equal(new Set(asked).size, asked.length);
});

test("a reply that is only late is not asked for again", async () => {
  const { clock, player, server } = await opened({ delay: 8000 });
  await clock.pass(60_000);
  player.seek(5000);
  await clock.pass(60_000);
  assert.equal(server.requests.filter(({ want }) => want.includes(5000)).length, 1);
});

test("a frame at rest is followed by a sharp one, and a panel that appears by its part", async () => {
  const { clock, player } = await opened();
  player.see({ parts: ["surface"], pixels: 400 });
  player.seek(3000);
  await clock.pass(100);
  assert.deepEqual([player.shown.iteration, player.shown.layout.isSharp], [3000, false]);
  await clock.pass(500);
  assert.deepEqual([player.shown.layout.parts, player.shown.layout.isSharp], [["surface"], true]);
  player.see({ parts: ["surface", "neurons"], pixels: 400 });
  await clock.pass(1000);
  assert.deepEqual(player.shown.layout.parts, ["surface", "neurons"]);
});

test("an axis turns values into pixels and back", () => {
  assert.equal(new Axis([0, 10], 200, 100).pixel(2.5), 175);
  assert.equal(new Axis([1, 100], 0, 100, true).pixel(10), 50);
  const withZero = new Axis([0, 1000], 0, 300, true, 0.5);
  assert.equal(withZero.pixel(0), 0);
  assert.ok(Math.abs(withZero.value(withZero.pixel(37)) - 37) < 1e-9);
});

test("ticks are round, and written briefly", () => {
  assert.deepEqual(new Axis([-0.15, 0.35], 0, 260).ticks(50), [-0.1, 0, 0.1, 0.2, 0.3]);
  assert.deepEqual(new Axis([0, 2000], 0, 500, true, 0.5).ticks(50), [0, 1, 3, 10, 30, 100, 300, 1000]);
  assert.deepEqual(new Axis([0, 3000], 0, 240, true, 100).ticks(40), [0, 100, 300, 1000, 3000]);
  assert.deepEqual([-0, -0.5, 1000, 20_000, 2e6, 1e-5].map(tickText), ["0", "−0.5", "1000", "20,000", "2e6", "1e−5"]);
});
