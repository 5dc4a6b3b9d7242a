// Copies Stockfish into dist/. The npm package holds every build of it, and only the smallest is shipped.

import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inPackages } from "./paths.ts";
import type { Target } from "./target.ts";

export function engine(fingerprint: string): Target {
  const make = (folder: string) => {
    const { buildVersion } = JSON.parse(readFileSync(inPackages("stockfish/package.json"), "utf8")) as {
      buildVersion: string;
    };
    const build = `stockfish/bin/stockfish-${buildVersion}-lite-single`;
    copyFileSync(inPackages(`${build}.js`), join(folder, "stockfish.cjs"));
    copyFileSync(inPackages(`${build}.wasm`), join(folder, "stockfish.wasm"));
    copyFileSync(inPackages("stockfish/Copying.txt"), join(folder, "Copying.txt"));
  };
  return { name: "engine", fingerprint, make };
}
