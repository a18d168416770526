// What a user does, on top of a driver that moves a real pointer and presses real keys.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

const PATIENCE_MS = 90_000;

export const middle = ({ x, y, w, h }) => ({ x: x + w / 2, y: y + h / 2 });
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Session {
  /** Everything that the playground printed and that was not asked for. */
  noise = [];
  #states = [];

  /** `driver` has move, down, up, key, resize and screenshot; it passes all output to `hear`. */
  driver;

  hear(line) {
    if (line.startsWith('{"scene"')) this.#states.push(JSON.parse(line));
    else this.noise.push(line);
  }

  /** The state in a frame after everything done so far. */
  async state() {
    const deadline = Date.now() + PATIENCE_MS;
    this.#states = [];
    // A key that is pressed while the playground starts is lost, so ask again now and then.
    for (let wait = 0; this.#states.length === 0; wait++) {
      assert(Date.now() < deadline, `the playground doesn't answer; it printed: ${this.noise}`);
      if (wait % 300 === 0) await this.driver.key("l");
      await sleep(10);
    }
    const state = this.#states.at(-1);
    assert.equal(state.error, null);
    return state;
  }

  /** The first state for which `holds` is true. */
  async until(what, holds) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const state = await this.state();
      if (holds(state)) return state;
      assert(Date.now() < deadline, `gave up waiting until ${what}: ${JSON.stringify(state)}`);
    }
  }

  async tap(key) {
    await this.driver.key(key);
    return this.state();
  }

  async press(at) {
    await this.driver.move(at);
    await this.driver.down();
    return this.state();
  }

  async release() {
    await this.driver.up();
    return this.state();
  }

  /** Clicks a control, `along` of the way across it. */
  async click(label, along = 0.5) {
    const area = (await this.state()).areas[label];
    assert(area, `there is no control called ${label}`);
    await this.press({ x: area.x + 1 + (area.w - 2) * along, y: middle(area).y });
    await this.release();
    return this.state();
  }

  /** How bright the screen is at a point, from 0 to 255. */
  async brightness({ x, y }) {
    const { data, width } = PNG.sync.read(await this.driver.screenshot());
    const start = 4 * (Math.round(y) * width + Math.round(x));
    return Math.max(...data.subarray(start, start + 3));
  }
}
