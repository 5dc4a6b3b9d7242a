import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { inRoot } from "../build/paths.ts";
import { filesIn } from "../build/target.ts";

/** Every relative import in a folder, as the paths of the importing and the imported file. */
function importsIn(root) {
  const files = filesIn(inRoot(root)).map((file) => posix.join(root, file.replaceAll("\\", "/")));
  return files.flatMap((file) =>
    [...readFileSync(inRoot(file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g)].map(([, target]) => [
      file,
      posix.join(posix.dirname(file), target),
    ]),
  );
}

/** An import counts where its two paths part, so `a/b/x.ts` importing `a/c/y.ts` makes `a/b` depend on `a/c`. */
function cyclesAmong(imports) {
  const needs = new Map();
  for (const paths of imports) {
    const [from, to] = paths.map((path) => path.split("/"));
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    const [importer, imported] = [from, to].map((names) => names.slice(0, depth).join("/"));
    needs.set(importer, new Set(needs.get(importer)).add(imported));
  }
  const cycles = [];
  const visited = new Set();
  function visit(folder, path) {
    if (path.includes(folder)) cycles.push([...path.slice(path.indexOf(folder)), folder].join(" > "));
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const next of needs.get(folder) ?? []) visit(next, [...path, folder]);
  }
  for (const folder of needs.keys()) visit(folder, []);
  return cycles;
}

test.each(["lib", "cli", "web"])("no folders of %s import each other in a cycle", (root) => {
  const imports = importsIn(root);
  expect(imports.length).toBeGreaterThan(100);
  expect(cyclesAmong(imports)).toEqual([]);
});

test("a cycle between folders is found, even where their files form none", () => {
  const imports = [
    ["web/a/one.ts", "web/b/two.ts"],
    ["web/b/three.ts", "web/a/four.ts"],
  ];
  expect(cyclesAmong(imports)).toEqual(["web/a > web/b > web/a"]);
});
