// The same checks for the window and the browser. Each starts where the last one ended.

import assert from "node:assert/strict";
import { distance, middle } from "./session.js";

const degreesBetween = (a, b) =>
  (Math.abs(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y)) * 180) / Math.PI;

const checks = {
  async "shots among moving balls leave along their arrows"(user) {
    await user.click("Shoot");
    const misses = [];
    for (let shot = 0; shot < 8; shot++) {
      // Paused, so that the press finds its ball and the outcome can be read step by step.
      const { balls } = await user.click("Pause");
      const [ball, turn] = [balls[15 * shot], 0.8 * shot];
      await user.press(ball);
      await user.driver.move({ x: ball.x + 50 * Math.cos(turn), y: ball.y + 50 * Math.sin(turn) });
      const { forecast } = await user.until("it is forecast", (state) => state.forecast);
      let state = await user.release();
      for (let step = 0; step < forecast.steps; step++) state = await user.tap("n");
      for (const { ball, way } of forecast.arrows) {
        misses.push(degreesBetween(way, { x: state.balls[ball].vx, y: state.balls[ball].vy }));
      }
      await user.click("Pause");
    }
    // A ball may be hit a second time within the step.
    assert(misses.filter((degrees) => degrees < 1).length >= 13, `they missed by ${misses}`);
  },

  async "time waits while a shot is aimed"(user) {
    const [ball] = (await user.click("Pause")).balls;
    await user.press(ball);
    const { steps } = await user.tap("Space");
    for (let frame = 0; frame < 5; frame++) assert.equal((await user.state()).steps, steps);
    await user.release();
    await user.until("it goes on", (state) => state.steps > steps);
    await user.click("Move");
  },

  async "the slider changes the count"(user) {
    assert.equal((await user.click("Balls", 0.353)).count, 30);
    assert.equal((await user.click("Balls", 1)).count, 10_000);
    await user.until("they move", (state) => state.steps > 5 && state.energy > 0);
    assert.equal((await user.click("Balls", 0)).count, 1);
  },

  async "a dragged ball follows the pointer, and is drawn there"(user) {
    const [ball] = (await user.state()).balls;
    const target = { x: ball.x - 150, y: ball.y - 120 };
    await user.press(ball);
    await user.driver.move(target);
    const isThere = ({ balls: [it] }) => distance(it, target) < 2 && Math.hypot(it.vx, it.vy) < 1;
    await user.until("it arrives", isThere);
    assert((await user.brightness(target)) > 150 && (await user.brightness(ball)) < 80);
    await user.release();
  },

  async "a ball can be dragged while the world is paused"(user) {
    const [ball] = (await user.click("Pause")).balls;
    const target = { x: ball.x + 100, y: ball.y + 80 };
    await user.press(ball);
    await user.driver.move(target);
    await user.until("it arrives", ({ balls: [it] }) => distance(it, target) < 2);
    await user.release();
    await user.click("Pause");
  },

  async "a ball that is pulled back flies the other way"(user) {
    await user.click("Shoot");
    const [ball] = (await user.click("Pause")).balls;
    await user.press(ball);
    await user.driver.move({ x: ball.x - 40, y: ball.y - 30 });
    assert(distance((await user.state()).balls[0], ball) < 1, "it waits while it is aimed");
    const [{ vx, vy }] = (await user.release()).balls;
    assert(vx > 100 && Math.abs(vy / vx - 0.75) < 0.05, `it left at ${vx}, ${vy}`);
  },

  async "a paused world moves by single steps"(user) {
    const before = await user.state();
    const after = await user.click("Step");
    assert.equal(after.steps, before.steps + 1);
    assert(Math.abs(after.balls[0].x - before.balls[0].x - before.balls[0].vx / 60) < 0.1);
    await user.click("Pause");
  },

  async "gravity makes a ball fall"(user) {
    const [ball] = (await user.click("Reset")).balls;
    assert.equal((await user.until("time passes", (state) => state.steps > 10)).balls[0].y, ball.y);
    await user.click("Gravity");
    await user.until("it falls", ({ balls: [it] }) => it.y > ball.y + 100 && it.x === ball.x);
    await user.click("Gravity");
  },

  async "explain stops at an impact until it is told to go on"(user) {
    await user.click("Balls", 0.5);
    await user.click("Explain impacts");
    const { steps } = await user.until("it stops", (state) => state.explaining);
    assert.equal((await user.state()).steps, steps);
    await user.click("Explain impacts");
    await user.until("it goes on", (state) => state.steps > steps && !state.explaining);
  },

  async "every scene runs"(user) {
    const scenes = ["Cradle", "Horde", "Orbits", "Galton board", "Pinball", "Gas", "Counting π", "Pool"];
    for (const scene of scenes) {
      await user.click(scene);
      await user.until(`${scene} runs`, (state) => state.scene === scene && state.steps > 5);
    }
  },

  async "on a phone the pool table is upright, and a shot with draw ends as it was shown"(user) {
    await user.driver.resize(390, 844);
    const { areas, balls } = await user.until("it fits", ({ areas }) => areas.stage.w < 390);
    for (const [label, { x, y, w, h }] of Object.entries(areas)) {
      assert(x >= 0 && y >= 0 && x + w <= 390 && y + h <= 844, `${label} is off the screen`);
    }
    assert(balls[0].y - balls[1].y > 200 && balls[0].radius > 8, "the table fills the screen");
    await user.press({ x: middle(areas.Tip).x, y: areas.Tip.y + areas.Tip.h - 2 });
    await user.release();
    const from = middle(areas.stage);
    await user.press(from);
    await user.driver.move({ x: from.x, y: from.y + 170 });
    const { aimEnd } = await user.until("it is forecast", (state) => state.aimEnd);
    await user.release();
    const after = await user.until("they stop", (state) => state.energy === 0);
    assert(distance(after.balls[0], aimEnd) < 0.5 && aimEnd.y > balls[1].y + 20, "the cue ball is drawn back");
    assert(after.count < 16 || distance(after.balls[11], balls[11]) > 10, "the rack breaks");
  },
};

export async function runChecks(user, more = {}) {
  for (const [name, check] of Object.entries({ ...checks, ...more })) {
    await check(user);
    assert.deepEqual(user.noise, [], "the console is clean");
    console.log(`ok: ${name}`);
  }
}
