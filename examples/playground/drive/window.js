// Drives the desktop build, whose path is the argument, with xdotool. Run it under xvfb-run.

import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { runChecks } from "./checks.js";
import { Session } from "./session.js";

const xdotool = (...words) => execFileSync("xdotool", words.map(String), { timeout: 60_000 });

const playground = spawn(process.argv[2]);
try {
  const user = new Session();
  for (const input of [playground.stdout, playground.stderr]) {
    createInterface({ input }).on("line", (line) => user.hear(line));
  }
  const window = `${xdotool("search", "--sync", "--onlyvisible", "--name", "carom playground")}`.trim();
  user.driver = {
    move: ({ x, y }) => xdotool("mousemove", "--window", window, Math.round(x), Math.round(y)),
    down: () => xdotool("mousedown", 1),
    up: () => xdotool("mouseup", 1),
    key: (key) => xdotool("key", key.toLowerCase()),
    resize: (width, height) => xdotool("windowsize", window, width, height),
    screenshot: () => execFileSync("import", ["-window", window, "png:-"], { maxBuffer: 1e8 }),
  };
  xdotool("windowfocus", "--sync", window);
  await runChecks(user);
} finally {
  playground.kill();
}
