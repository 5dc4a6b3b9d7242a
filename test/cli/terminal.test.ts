import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../../bench/built.ts";
import { scratchFolder } from "../support/run.ts";

const LUCENA = "1K1k4/1P6/8/8/8/8/r7/2R5_w";
const QUESTION = "Solve it now? [y/N]";

/** Runs a command on the terminal that util-linux's `script` makes. */
function onTerminal(command) {
  const folder = scratchFolder();
  const env = { ...process.env, NODE: process.execPath, CLI, TABLES_PATH: folder, CACHE_DIR: scratchFolder() };
  const child = spawn("script", ["-qec", `"$NODE" "$CLI" ${command}`, "/dev/null"], { env });
  onTestFinished(() => child.kill());
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  const ended = once(child, "close").then(([code]) => ({ code, screen, tables: readdirSync(folder) }));
  async function answer(prompt, typed) {
    await vi.waitFor(() => expect(screen).toContain(prompt), 100_000);
    child.stdin.write(typed);
  }
  return { answer, ended };
}

const onLinux = test.runIf(process.platform === "linux");

onLinux(
  "a yes solves the ending, and the command then answers",
  async () => {
    const { answer, ended } = onTerminal("exercise KQQQvK --seed 1");
    await answer(QUESTION, "y\r");
    expect(await ended).toEqual({ code: 0, screen: expect.stringContaining("White wins"), tables: ["KQQQvK.lucena"] });
  },
  300_000,
);

onLinux.each([
  ["exercise KRvKRP", "\r"],
  [`explain ${LUCENA}`, "\x04"],
])("%s solves nothing without a yes", async (command, typed) => {
  const { answer, ended } = onTerminal(command);
  await answer(QUESTION, typed);
  const { screen, tables } = await ended;
  expect(screen).toMatch(/about \d+ \w+ and \d+ MB of disk space.*run: lucena tables solve KRPvKR/s);
  expect(tables).toEqual([]);
});

onLinux("a game asks once, and takes several pasted lines", async () => {
  const { answer, ended } = onTerminal(`play ${LUCENA} --level 0`);
  await answer("> ", "Rd1+\rhint\rpgn\rquit\r");
  await answer(QUESTION, "n\r");
  const { code, screen } = await ended;
  expect([code, screen.split(QUESTION).length - 1]).toEqual([0, 1]);
  expect(screen).toMatch(/Lucena plays.*Try .*1\. Rd1\+/s);
});

onLinux("into a pipe, a command asks nothing", async () => {
  const { screen } = await onTerminal("exercise KRPvKR | cat").ended;
  expect(screen).toContain("run: lucena tables solve KRPvKR");
  expect(screen).not.toContain(QUESTION);
});
