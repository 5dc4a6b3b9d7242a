import { readFileSync } from "node:fs";
import { FUNCTION_NAMES } from "../lib/http/routes/all.ts";
import { cli, lambdaBundle, library } from "./bundles.ts";
import { engine } from "./engine.ts";
import { page } from "./page.ts";
import { inRoot } from "./paths.ts";
import { pictures } from "./pictures.ts";
import { ensure, filesIn, fingerprintOf } from "./product.ts";
import { tables } from "./tables.ts";

// Builds whatever is missing or stale in dist/. It reports on standard error: `npm pack` owns standard output.

function fingerprintOfSource(...folders: string[]): string {
  const files = ["build", ...folders].flatMap((folder) => filesIn(inRoot(folder)).map((file) => `${folder}/${file}`));
  return fingerprintOf(
    ["package.json", "package-lock.json", ...files].flatMap((file) => [file, readFileSync(inRoot(file))]),
  );
}

const code = fingerprintOfSource("lib", "functions");

for (const product of [
  await tables(),
  engine(fingerprintOfSource()),
  pictures(code),
  page(code + fingerprintOfSource("web")),
  ...FUNCTION_NAMES.map((name) => lambdaBundle(name, code)),
  library(code + fingerprintOfSource("infra")),
  cli(code + fingerprintOfSource("cli")),
]) {
  const began = performance.now();
  if (await ensure(inRoot("dist"), product))
    console.error(`Built ${product.name} in ${((performance.now() - began) / 1000).toFixed(1)} s`);
}
