import { execFileSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { FunctionName } from "../lib/http/routes/all.ts";
import { licencesOf } from "./licences.ts";
import { inPackages, inRoot, ROOT } from "./paths.ts";
import type { Product } from "./product.ts";

/**
 * Takes some of Node's own modules from `process.getBuiltinModule`. A CommonJS package needs that because the bundle has
 * no `require`. And an import of `node:process` opens standard input, which breaks a program's own `readFileSync(0)`.
 */
const nodeBuiltins: Plugin = {
  name: "node-builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[\w:/]+$/ }, ({ kind, path }) =>
      isBuiltin(path) && (kind === "require-call" || /^(?:node:)?process$/.test(path))
        ? { path, namespace: "builtin" }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

/** What is imported on demand becomes a file of its own, which a cold start never parses. */
export const BUNDLING = {
  absWorkingDir: ROOT,
  bundle: true,
  splitting: true,
  minify: true,
  sourcemap: "linked",
  sourcesContent: false,
  platform: "node",
  format: "esm",
  // For "node20", esbuild turns valibot's unused emoji pattern into a call, which then runs at every start.
  target: "es2023",
  // Without this the AWS SDK arrives as CommonJS, and fails on its first `require`.
  mainFields: ["module", "main"],
  define: { "import.meta.bundled": "true" },
  external: ["classic-level", "aws-cdk-lib", "constructs"],
  outExtension: { ".js": ".mjs" },
  metafile: true,
  plugins: [nodeBuiltins],
} satisfies BuildOptions;

async function bundle(name: string, entry: string, folder: string): Promise<void> {
  const { metafile } = await build({ ...BUNDLING, entryPoints: { [name]: entry }, outdir: folder });
  writeFileSync(join(folder, "LICENSES.txt"), licencesOf(metafile));
}

export function lambdaBundle(name: FunctionName, fingerprint: string): Product {
  return { name, fingerprint, make: (folder) => bundle("index", `functions/${name}.ts`, folder) };
}

export function library(fingerprint: string): Product {
  const make = async (folder: string) => {
    await bundle("index", "lib/index.ts", folder);
    await build({ ...BUNDLING, entryPoints: { cdk: "infra/service.ts" }, outdir: folder });
    const compiler = join(dirname(inPackages("typescript/package.json")), "bin/tsc");
    execFileSync(
      process.execPath,
      [compiler, "-p", inRoot("build/tsconfig.types.json"), "--outDir", join(folder, "types")],
      { stdio: ["ignore", 2, 2] },
    );
  };
  return { name: "library", fingerprint, make };
}

export function cli(fingerprint: string): Product {
  const make = async (folder: string) => {
    await bundle("lucena", "cli/main.ts", folder);
    await build({
      ...BUNDLING,
      entryPoints: { "solver-worker": "lib/tablebase/solved/solver/worker.ts" },
      outdir: folder,
    });
    chmodSync(join(folder, "lucena.mjs"), 0o755);
  };
  return { name: "cli", fingerprint, make };
}
