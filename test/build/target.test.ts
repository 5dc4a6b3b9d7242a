import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { ensure } from "../../build/target.ts";
import { scratchFolder } from "../support/run.ts";

const target = (fingerprint, between = setImmediate) => ({
  name: "thing",
  fingerprint,
  async make(folder) {
    writeFileSync(join(folder, "a"), fingerprint);
    await between();
    writeFileSync(join(folder, "b"), fingerprint);
  },
});
const contents = (dist) => ["a", "b"].map((file) => readFileSync(join(dist, "thing", file), "utf8"));

test("a target is made when it is missing, stale or incomplete, and only then", async () => {
  const dist = scratchFolder();
  expect([await ensure(dist, target("1")), await ensure(dist, target("1")), await ensure(dist, target("2"))]).toEqual([
    true,
    false,
    true,
  ]);
  rmSync(join(dist, "thing/a"));
  expect([await ensure(dist, target("2")), contents(dist)]).toEqual([true, ["2", "2"]]);
});

test("a build that fails leaves the last target whole", async () => {
  const dist = scratchFolder();
  await ensure(dist, target("1"));
  await expect(
    ensure(
      dist,
      target("2", () => Promise.reject(new Error("interrupted"))),
    ),
  ).rejects.toThrow("interrupted");
  expect([contents(dist), readdirSync(join(dist, ".staging"))]).toEqual([["1", "1"], []]);
});

test("builds side by side leave one whole target", async () => {
  const dist = scratchFolder();
  await Promise.all([1, 2, 3].map(() => ensure(dist, target("1"))));
  expect([contents(dist), await ensure(dist, target("1"))]).toEqual([["1", "1"], false]);
});

test("what a killed build left is cleared away", async () => {
  const dist = scratchFolder();
  const leftover = join(dist, ".staging", `${2 ** 30}-abc`);
  mkdirSync(leftover, { recursive: true });
  await ensure(dist, target("1"));
  expect(existsSync(leftover)).toBe(false);
});
