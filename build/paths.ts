// Finds files in the repository and in its packages.

import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export const inRoot = (...parts: string[]): string => join(ROOT, ...parts);

export const inPackages = (file: string): string => createRequire(import.meta.url).resolve(file);
