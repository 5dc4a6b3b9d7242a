// Bundles the Lambda functions, the library and the CLI with esbuild.

import { execFileSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { FunctionName } from "../lib/http/routes/all.ts";
import { licencesOf } from "./licences.ts";
import { inPackages, inRoot, ROOT } from "./paths.ts";
import { fingerprintOfSource, type Target } from "./target.ts";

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
  external: ["classic-level", "aws-cdk-lib", "constructs", "piscina"],
  outExtension: { ".js": ".mjs" },
  metafile: true,
  plugins: [nodeBuiltins],
} satisfies BuildOptions;

/**
 * Puts all the code that a program loads at its start into one chunk. esbuild makes a chunk for each set of lazy
 * modules that share some code, which gives dozens of small files, and Node is slow to load each. This plugin makes
 * every lazy module import the program's entry point, so that they all share the same code.
 */
function oneStartChunk(entry: string): Plugin {
  return {
    name: "one-start-chunk",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" ? { path: relative(ROOT, join(resolveDir, path)), namespace: "lazy" } : undefined,
      );
      onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: `import "./${entry}"; export * from ${JSON.stringify(`./${path}`)};`,
        resolveDir: ROOT,
      }));
    },
  };
}

/**
 * A folder of bundles, each with its own chunks. It is rebuilt when a file in `sources` changes, so the build fails
 * if a bundle imports from any other folder.
 */
export function bundles(
  name: string,
  sources: string[],
  entries: Record<string, string>,
  withOneStartChunk: string[] = [],
): Target {
  const isWatched = (input: string) =>
    /node_modules\/|^\w+:|^package\.json$/.test(input) || sources.some((folder) => input.startsWith(`${folder}/`));
  async function make(outdir: string): Promise<void> {
    const inputs: string[] = [];
    for (const [out, entry] of Object.entries(entries)) {
      const plugins = withOneStartChunk.includes(out) ? [oneStartChunk(entry)] : [];
      const options = { entryPoints: { [out]: entry }, outdir, plugins: [...BUNDLING.plugins, ...plugins] };
      inputs.push(...Object.keys((await build({ ...BUNDLING, ...options })).metafile.inputs));
    }
    const stray = inputs.find((input) => !isWatched(input));
    if (stray) throw new Error(`${name} may import only from ${sources.join(" and ")}, but it imports ${stray}.`);
    writeFileSync(join(outdir, "LICENSES.txt"), licencesOf(inputs));
  }
  return { name, fingerprint: fingerprintOfSource(...sources), make };
}

export function lambdaBundle(name: FunctionName): Target {
  return bundles(name, ["lib", "functions"], { index: `functions/${name}.ts` }, ["index"]);
}

export function library(): Target {
  const code = bundles("library", ["lib", "infra"], { index: "lib/index.ts", cdk: "infra/service.ts" });
  const compiler = join(dirname(inPackages("typescript/package.json")), "bin/tsc");
  async function make(folder: string): Promise<void> {
    await code.make(folder);
    const args = [compiler, "-p", inRoot("build/tsconfig.types.json"), "--outDir", join(folder, "types")];
    execFileSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  }
  return { ...code, make };
}

export function cli(): Target {
  const entries = {
    lucena: "cli/main.ts",
    "serve-worker": "cli/serve/worker.ts",
    "review-worker": "cli/review/worker.ts",
    "solver-worker": "lib/tablebase/solved/solver/worker.ts",
  };
  const code = bundles("cli", ["lib", "cli"], entries, ["lucena", "review-worker"]);
  async function make(folder: string): Promise<void> {
    await code.make(folder);
    chmodSync(join(folder, "lucena.mjs"), 0o755);
  }
  return { ...code, make };
}
