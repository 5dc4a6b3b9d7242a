// Builds whatever is missing or stale in dist/. It reports on standard error, because `npm pack` uses standard output.

import { FUNCTION_NAMES } from "../lib/http/routes/all.ts";
import { cli, lambdaBundle, library } from "./bundles.ts";
import { engine } from "./engine.ts";
import { page } from "./page.ts";
import { inRoot } from "./paths.ts";
import { pictures } from "./pictures.ts";
import { tables } from "./tables.ts";
import { ensure, fingerprintOfSource } from "./target.ts";

for (const target of [
  await tables(),
  engine(fingerprintOfSource()),
  pictures(fingerprintOfSource("lib")),
  page(fingerprintOfSource("lib", "web")),
  ...FUNCTION_NAMES.map(lambdaBundle),
  library(),
  cli(),
]) {
  const began = performance.now();
  if (await ensure(inRoot("dist"), target))
    console.error(`Built ${target.name} in ${((performance.now() - began) / 1000).toFixed(1)} s`);
}
