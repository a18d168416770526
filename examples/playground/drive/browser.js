// Drives the build in target/web, in Chromium. CHROMIUM names another executable.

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
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);

  await runChecks(user, {
    async "a finger presses buttons and drags a ball"() {
      const protocol = await page.context().newCDPSession(page);
      const touch = async (type, ...points) => {
        const touchPoints = points.map(({ x, y }) => ({ x, y }));
        await protocol.send("Input.dispatchTouchEvent", { type, touchPoints });
        return user.state();
      };
      for (const label of ["Sandbox", "Move"]) {
        await touch("touchStart", middle((await user.state()).areas[label]));
        await touch("touchEnd");
      }
      const [ball] = (await user.click("Balls", 0)).balls;
      const target = { x: ball.x + 80, y: ball.y + 60 };
      await touch("touchStart", ball);
      await touch("touchMove", target);
      await user.until("it arrives", ({ balls: [it] }) => distance(it, target) < 2);
      await touch("touchEnd");
    },
  });
} finally {
  await browser.close();
  server.close();
}
