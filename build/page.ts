/**
 * Builds the page. Its script and style are inside one HTML file, so the first screen takes one request.
 * The content security policy admits those two by their hashes, and further scripts only from the service itself.
 */
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { licencesOf } from "./licences.ts";
import { inRoot, ROOT } from "./paths.ts";
import type { Target } from "./target.ts";

/** The scripts that the page loads on demand, by their file names. Each needs a route in lib/http. */
const LAZY_SCRIPTS = { "read-file.js": "web/files/read-file.ts" };

const OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  format: "esm",
  target: "es2022",
} as const;

/** The page, its policy and its scripts, and the OpenAPI document. */
export function page(fingerprint: string): Target {
  const make = async (folder: string) => {
    const inputs: string[] = [];
    const bundle = async (entry: string): Promise<string> => {
      const { outputFiles, metafile } = await build({ ...OPTIONS, entryPoints: [inRoot(entry)] });
      inputs.push(...Object.keys(metafile.inputs));
      return outputFiles[0]?.text ?? "";
    };
    const [script, style] = await Promise.all([bundle("web/main.tsx"), bundle("web/style.css")]);
    const html = readFileSync(inRoot("web/index.html"), "utf8")
      .replace("<!-- style -->", () => `<style>${style}</style>`)
      .replace("<!-- script -->", () => `<script type="module">${script}</script>`);
    const policy = [
      "default-src 'none'",
      `script-src ${hashOf(script)} 'self'`,
      `style-src ${hashOf(style)}`,
      "img-src data:",
      "connect-src 'self'",
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ];
    const { openApiDocument } = await import("../lib/http/routes/openapi.ts");
    writeFileSync(join(folder, "index.html"), html);
    for (const [file, entry] of Object.entries(LAZY_SCRIPTS)) writeFileSync(join(folder, file), await bundle(entry));
    writeFileSync(join(folder, "LICENSES.txt"), licencesOf(inputs));
    writeFileSync(join(folder, "policy.txt"), policy.join("; "));
    writeFileSync(join(folder, "openapi.json"), JSON.stringify(openApiDocument(manifest.version)));
  };
  return { name: "page", fingerprint, make };
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
