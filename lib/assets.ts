// Finds the files that the build puts into dist/, both from a bundle and from the source.

import { fileURLToPath } from "node:url";

declare global {
  interface ImportMeta {
    /** Defined by the bundler. */
    bundled?: true;
  }
}

export type AssetFolder = "tables" | "engine" | "pictures" | "page";

/** The URL of `dist/`. A bundle is in one of its subfolders, and the source is beside it. */
export const DIST = new URL(import.meta.bundled ? "../" : "../dist/", import.meta.url);

export function assetPath(folder: AssetFolder, file = ""): string {
  return fileURLToPath(new URL(`${folder}/${file}`, DIST));
}
