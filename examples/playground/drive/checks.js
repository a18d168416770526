// The same checks for the window and the browser. Each starts where the last one ended.

import assert from "node:assert/strict";
import { distance, middle } from "./session.js";

const checks = {
  async "the slider changes the count"(user) {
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
    for (const scene of ["Cradle", "Galton board", "Pinball", "Gas", "Counting π", "Pool"]) {
      await user.click(scene);
      await user.until(`${scene} runs`, (state) => state.scene === scene && state.steps > 5);
    }
  },

  async "the cue ball breaks the rack in an upright window"(user) {
    await user.driver.resize(420, 840);
    const { areas, balls } = await user.until("it fits", ({ areas }) => areas.stage.w < 420);
    for (const [label, { x, y, w, h }] of Object.entries(areas)) {
      assert(x >= 0 && y >= 0 && x + w <= 420 && y + h <= 840, `${label} is off the screen`);
    }
    const from = middle(areas.stage);
    await user.press(from);
    await user.driver.move({ x: from.x - 150, y: from.y });
    await user.release();
    await user.until("the rack breaks", (state) => distance(state.balls[11], balls[11]) > 10);
  },
};

export async function runChecks(user, more = {}) {
  for (const [name, check] of Object.entries({ ...checks, ...more })) {
    await check(user);
    assert.deepEqual(user.noise, [], "the console is clean");
    console.log(`ok: ${name}`);
  }
}
