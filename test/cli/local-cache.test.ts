import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { localCache } from "../../cli/local-cache.ts";
import {
  catchWarnings,
  filesUnder,
  startCacheProcess,
  startCacheProcesses,
  textsSetAside,
} from "../support/local-cache.ts";
import { scratchFolder } from "../support/run.ts";

const item = (token) => ({ version: 1, data: "7", checksum: 7, token });

test("nothing is written before there is something to keep", async () => {
  const folder = join(scratchFolder(), "new");
  expect([await localCache(folder).get("a"), existsSync(folder)]).toEqual([undefined, false]);
});

describe("processes that share a folder", () => {
  test("never both win a swap", async () => {
    const processes = await startCacheProcesses(4, scratchFolder());
    const written = await Promise.all(processes.map(({ ask }) => ask("count", 250)));
    expect(written.flat().sort((a, b) => a - b)).toEqual(Array.from({ length: 1000 }, (_, index) => index + 1));
    expect(await Promise.all(processes.map(({ stderr }) => stderr))).toEqual(["", "", "", ""]);
  });

  test("can be killed as they write, and leave no damage, lock or litter", async () => {
    const [folder, warnings] = [scratchFolder(), catchWarnings()];
    const cache = localCache(folder);
    let count = 0;
    for (const [index, { ask, kill, stderr }] of (await startCacheProcesses(6, folder)).entries()) {
      expect(await ask("countOn")).toEqual([count + 1]);
      await sleep(index * 3);
      kill();
      expect(await stderr).toBe("");
      count = Number((await cache.get("counter")).data);
    }
    expect(await cache.swap("counter", item("last"), (await cache.get("counter")).token)).toBe(true);
    expect([filesUnder(folder).length, warnings]).toEqual([2, []]);
  });

  test("clear away a workspace only when it is long abandoned", async () => {
    const folder = scratchFolder();
    for (const name of ["old", "busy"]) mkdirSync(join(folder, "lucena-staging", name), { recursive: true });
    utimesSync(join(folder, "lucena-staging/old"), 0, 0);
    await localCache(folder).get("a");
    expect(readdirSync(join(folder, "lucena-staging"))).toEqual(["busy"]);
  });
});

describe("damage", () => {
  const replaceByFile = (path) => {
    rmSync(path, { recursive: true });
    writeFileSync(path, "junk");
  };

  test.each([
    ["a garbled body", ({ body }) => writeFileSync(body, "junk"), "junk"],
    ["a body of another shape", ({ body }) => writeFileSync(body, "[1]"), "[1]"],
    ["a missing body", ({ body }) => rmSync(body), ""],
    ["a missing head", ({ head }) => rmSync(head), expect.stringContaining('"old"')],
    ["two heads", ({ body }) => writeFileSync(`${body}.head`, "junk"), "junk"],
    ["a file for an item's folder", ({ body }) => replaceByFile(dirname(body)), "junk"],
    ["a file for the folder of items", ({ body }) => replaceByFile(dirname(dirname(body))), "junk"],
  ])("%s is named once and set aside, and the cache works on", async (_, harm, kept) => {
    const [folder, warnings] = [scratchFolder(), catchWarnings()];
    await localCache(folder).set("a", item("old"));
    const [head, body] = filesUnder(folder).sort();
    harm({ head, body });
    writeFileSync(join(folder, "notes.txt"), "mine");
    expect(await localCache(folder).swap("a", item("new"), undefined)).toBe(true);
    expect(await localCache(folder).get("a")).toEqual(item("new"));
    expect(warnings).toEqual([expect.stringContaining(`${folder} is damaged`)]);
    expect(textsSetAside(folder)).toContainEqual(kept);
    expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("mine");
  });
});

describe("a folder that takes no writes is still read, keeps a pace, and is warned of once", () => {
  async function expectToCountOn(folder, job, limits) {
    const { ask, stderr } = await startCacheProcess(folder, limits);
    expect(await ask(job, 3)).toEqual([8, 9, 10]);
    expect(await stderr).toMatch(/^lucena: The cache in .* cannot be used in full .*\n$/);
    expect(await localCache(folder).get("counter")).toEqual(item("t"));
  }

  test("with no room", async () => {
    const folder = scratchFolder();
    await localCache(folder).set("counter", item("t"));
    await expectToCountOn(folder, "count", "ulimit -f 0");
  });

  test("with no permission", async () => {
    const folder = scratchFolder();
    await localCache(folder).set("counter", item("t"));
    execFileSync("chmod", ["-R", "a=rX", folder]);
    await expectToCountOn(folder, "countAsUser").finally(() => execFileSync("chmod", ["-R", "u+w", folder]));
  });
});

test("a file named as the folder is left alone", async () => {
  const [file, warnings] = [join(scratchFolder(), "notes.txt"), catchWarnings()];
  writeFileSync(file, "mine");
  const cache = localCache(file);
  await cache.set("a", item("t"));
  expect([await cache.swap("b", item("t"), undefined), await cache.swap("b", item("u"), undefined)]).toEqual([
    true,
    false,
  ]);
  expect([readFileSync(file, "utf8"), warnings]).toEqual(["mine", [expect.stringContaining("cannot be used")]]);
});
