// Drives the build in target/web, in Chromium. CHROMIUM names another executable.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import { runChecks } from "./checks.js";
import { Session, distance, middle } from "./session.js";

const FILES = {
  "/index.html": "text/html",
  "/gl.js": "text/javascript",
  "/playground.wasm": "application/wasm",
};
const server = createServer(async ({ url }, response) => {
  if (!Object.hasOwn(FILES, url)) return response.writeHead(404).end();
  const body = await readFile(new URL(`../target/web${url}`, import.meta.url));
  response.writeHead(200, { "content-type": FILES[url] }).end(body);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
try {
  const page = await browser.newPage({ viewport: { width: 960, height: 660 }, hasTouch: true });
  const user = new Session();
  page.on("console", (message) => user.hear(message.text()));
  page.on("pageerror", (error) => user.hear(`${error}`));
  user.driver = {
    move: ({ x, y }) => page.mouse.move(x, y),
    down: () => page.mouse.down(),
    up: () => page.mouse.up(),
    key: (key) => page.keyboard.press(key),
    resize: (width, height) => page.setViewportSize({ width, height }),
    screenshot: () => page.screenshot(),
  };
  const address = `http://127.0.0.1:${server.address().port}/index.html`;
  await page.goto(address);

  const protocol = await page.context().newCDPSession(page);
  /** The points are all the fingers that are down, in the order in which they landed. */
  const touch = async (type, ...points) => {
    const touchPoints = points.map(({ x, y }, id) => ({ x, y, id }));
    await protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
    return user.state();
  };
  const tap = async (label) => {
    await touch("touchStart", middle((await user.state()).areas[label]));
    return touch("touchEnd");
  };
  const speed = ({ balls: [it] }) => Math.hypot(it.vx, it.vy);

  await runChecks(user, {
    async "a finger presses buttons and drags a ball"() {
      await tap("Sandbox");
      await tap("Move");
      const [ball] = (await user.click("Balls", 0)).balls;
      const target = { x: ball.x + 80, y: ball.y + 60 };
      await touch("touchStart", ball);
      await touch("touchMove", target);
      await user.until("it arrives", ({ balls: [it] }) => distance(it, target) < 2);
      await touch("touchEnd");
    },

    async "a second finger leaves the aim alone"() {
      await tap("Shoot");
      await tap("Pause");
      const [ball] = (await tap("Reset")).balls;
      const [back, second] = [{ x: ball.x - 40, y: ball.y }, { x: ball.x + 90, y: ball.y + 90 }];
      await touch("touchStart", ball);
      await touch("touchMove", back);
      await touch("touchStart", back, second);
      await touch("touchMove", back, { x: second.x, y: second.y - 50 });
      await protocol.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [{ ...second, id: 1 }] });
      const state = await user.state();
      assert(state.forecast && speed(state) === 0, "it is still being aimed");
      const [{ vx, vy }] = (await touch("touchEnd")).balls;
      assert(vx > 100 && Math.abs(vy) < 1, `it left at ${vx}, ${vy}`);
    },

    async "a cancelled touch calls the shot off"() {
      const [ball] = (await tap("Reset")).balls;
      await touch("touchStart", ball);
      assert((await touch("touchMove", { x: ball.x - 40, y: ball.y })).forecast);
      const state = await touch("touchCancel");
      assert(!state.forecast && speed(state) === 0);
      await touch("touchStart", { x: ball.x + 90, y: ball.y + 90 });
      assert.equal(speed(await touch("touchEnd")), 0);
    },

    async "a program that doesn't load leaves a message"() {
      assert.equal(await page.getByRole("status").count(), 0);
      await page.close();
      for (const answer of [{ status: 404 }, { body: "damaged" }]) {
        const broken = await browser.newPage();
        await broken.route("**/playground.wasm", (route) => route.fulfill(answer));
        await broken.goto(address);
        await broken.getByText("could not be loaded").waitFor();
      }
    },
  });
} finally {
  await browser.close();
  server.close();
}
