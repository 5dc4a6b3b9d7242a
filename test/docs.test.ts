import { readdirSync, readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { CLI, startServer } from "../bench/built.ts";
import { NEXT_MOVE } from "../lib/api/next-move/operation.ts";
import { PLAY } from "../lib/api/play/operation.ts";
import { RENDER } from "../lib/api/render/operation.ts";
import { STATUS_BY_CODE } from "../lib/problem.ts";
import { run, scratchFolder } from "./support/run.ts";

const server = await startServer();
afterAll(server.stop);

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

const examplesIn = (language) =>
  pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\`$`, "gms"))].map(
      ([, text]) => [page, text.split("\n")[0], text],
    ),
  );

/** In the docs "…" stands for anything, and JSON is wrapped before a key. */
function patternOf(shown) {
  const parts = shown.replaceAll('\n "', '"').split("…");
  return new RegExp(`^${parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*")}$`, "s");
}

test.each(examplesIn("console"))("%s: %s", async (_, command, text) => {
  const script = `lucena() { node "$CLI" "$@"; }; ${command.slice(2).replace("localhost:3000", server.url)}`;
  const { stdout } = await run("bash", ["-c", script], { env: { CLI, CACHE_DIR: scratchFolder(), no_proxy: "*" } });
  expect(stdout.trimEnd()).toMatch(patternOf(text.slice(command.length + 1)));
});

test.each(examplesIn("js"))("%s: %s", async (_, __, code) => {
  const printed = [...code.matchAll(/^\/\/ (.*)/gm)].map(([, line]) => `${line}\n`).join("");
  const result = await run(process.execPath, ["--input-type=module", "-e", code], {
    env: { CDK_OUTDIR: scratchFolder() },
  });
  expect(result).toMatchObject({ code: 0, stdout: printed });
});

test("the API's page names every parameter and error code", () => {
  const page = readFileSync("docs/api.md", "utf8");
  expect(
    Object.keys({ ...RENDER.parameters, ...NEXT_MOVE.parameters, ...PLAY.parameters, ...STATUS_BY_CODE }).filter(
      (name) => !page.includes(`\`${name}\``),
    ),
  ).toEqual([]);
});
