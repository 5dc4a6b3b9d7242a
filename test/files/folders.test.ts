import { mkdirSync, readdirSync, renameSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderStore, MAX_OPEN_FILES } from "../../lib/tablebase/files/folders.ts";
import { scratchFolder } from "../support/run.ts";

function storeWith(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return { folder, store: folderStore([folder]) };
}

test("lists subfolders and links once each, past loops, broken links and absent folders", () => {
  const [{ folder }, other] = [storeWith({ z: "1" }), storeWith({ linked: "22" }).folder];
  mkdirSync(join(folder, "a"));
  writeFileSync(join(folder, "a/deep"), "333");
  symlinkSync(folder, join(folder, "a/loop"));
  symlinkSync(other, join(folder, "b"));
  symlinkSync("self", join(folder, "self"));
  symlinkSync("nowhere", join(folder, "broken"));
  expect(folderStore([join(folder, "absent"), folder, other]).list()).toMatchObject([
    { name: "z", size: 1 },
    { name: "deep", size: 3, location: join(folder, "a/deep") },
    { name: "linked", size: 2 },
  ]);
});

test("reads fewer bytes only at the end, also past 4 GB", () => {
  const { folder, store } = storeWith({ a: "abcdef", b: "" });
  truncateSync(join(folder, "b"), 2 ** 32 + 3);
  writeFileSync(join(folder, "b"), "end", { flag: "a" });
  const [a, b] = store.list();
  const reads = [store.read(a, 1, 2), store.read(a, 4, 9), store.read(a, 9, 1), store.read(b, 2 ** 32 + 3, 9)];
  expect(reads.map(String)).toEqual(["bc", "ef", "", "end"]);
});

test("a file that is replaced is never read as the old one", () => {
  const { folder, store } = storeWith({ a: "old", b: "new" });
  const [before] = store.list();
  expect(String(store.read(before, 0, 3))).toBe("old");
  renameSync(join(folder, "b"), join(folder, "a"));
  expect(String(store.read(store.list()[0], 0, 3))).toBe("new");
  expect(() => store.read(before, 0, 3)).toThrow(/replaced/);
});

test("a file that is cut short while open is an error", () => {
  const { store } = storeWith({ a: "abcdef" });
  const [file] = store.list();
  store.read(file, 0, 1);
  truncateSync(file.location, 2);
  expect(() => store.read(file, 0, 6)).toThrow(/shorter/);
});

test("keeps a bounded number of files open", () => {
  const names = Array.from({ length: 3 * MAX_OPEN_FILES }, (_, index) => `file${index}`);
  const { store } = storeWith(Object.fromEntries(names.map((name) => [name, name])));
  const before = readdirSync("/dev/fd").length;
  for (const file of [...store.list(), ...store.list()]) expect(String(store.read(file, 0, 9))).toBe(file.name);
  expect(readdirSync("/dev/fd").length - before).toBeLessThanOrEqual(MAX_OPEN_FILES);
});
