// Collects the licences of the packages in a bundle, which must be distributed with it.

import { readdirSync, readFileSync } from "node:fs";
import { inRoot } from "./paths.ts";

export function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const packagesByText = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const { name, license } = JSON.parse(readFileSync(inRoot(folder, "package.json"), "utf8")) as {
      name: string;
      license: string;
    };
    const file = readdirSync(inRoot(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(inRoot(folder, file), "utf8") : license;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }
  return [...packagesByText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}\n`).join("\n");
}
