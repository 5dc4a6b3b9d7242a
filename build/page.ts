/**
 * Builds the trainer and the embedded board. Each has its script and style in its HTML file, so the first screen takes one request.
 * The content security policy admits those two and the printed sheet's style by their hashes, and
 * further scripts only from the service itself.
 */
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { SHEET_STYLE } from "../lib/training/sets/sheet.ts";
import manifest from "../package.json" with { type: "json" };
import { licencesOf } from "./licences.ts";
import { inRoot, ROOT } from "./paths.ts";
import type { Target } from "./target.ts";

/** The trainer may not be framed, and the embedded board may be framed by anyone. */
const PAGES = {
  index: { script: "web/main.tsx", style: "web/style.css", framedBy: "'none'" },
  embed: { script: "web/embed/main.tsx", style: "web/embed/embed.css", framedBy: undefined },
};

/** The scripts that the page loads on demand, by their file names. Each needs a route in lib/http. */
const LAZY_SCRIPTS: Record<string, BuildOptions> = {
  "read-file.js": { entryPoints: ["web/files/read-file.ts"], alias: { jschardet: "./web/files/load-detector.ts" } },
  "detector.js": { entryPoints: ["jschardet"] },
};

const OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  format: "esm",
  target: "es2022",
} as const;

/** The pages, their policies and scripts, and the OpenAPI document. */
export function page(fingerprint: string): Target {
  const make = async (folder: string) => {
    const inputs: string[] = [];
    const bundle = async (options: BuildOptions): Promise<string> => {
      const { outputFiles, metafile } = await build({ ...options, ...OPTIONS });
      inputs.push(...Object.keys(metafile.inputs));
      return outputFiles[0]?.text ?? "";
    };
    for (const [name, { script: scriptEntry, style: styleEntry, framedBy }] of Object.entries(PAGES)) {
      const script = await bundle({ entryPoints: [scriptEntry] });
      const style = await bundle({ entryPoints: [styleEntry] });
      const html = readFileSync(inRoot("web/index.html"), "utf8")
        .replace("<!-- style -->", () => `<style>${style}</style>`)
        .replace("<!-- script -->", () => `<script type="module">${script}</script>`);
      writeFileSync(join(folder, `${name}.html`), html);
      writeFileSync(join(folder, `${name}.policy`), policyOf(script, style, framedBy));
    }
    const { openApiDocument } = await import("../lib/http/routes/openapi.ts");
    for (const [file, options] of Object.entries(LAZY_SCRIPTS))
      writeFileSync(join(folder, file), await bundle(options));
    writeFileSync(join(folder, "LICENSES.txt"), licencesOf(inputs));
    writeFileSync(join(folder, "openapi.json"), JSON.stringify(openApiDocument(manifest.version)));
  };
  return { name: "page", fingerprint, make };
}

function policyOf(script: string, style: string, framedBy: string | undefined): string {
  return [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'self'`,
    `style-src ${hashOf(style)} ${hashOf(SHEET_STYLE)}`,
    "img-src data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    ...(framedBy ? [`frame-ancestors ${framedBy}`] : []),
  ].join("; ");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
