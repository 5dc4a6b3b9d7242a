import type { Ending } from "../../lib/chess/ending.ts";
import { counted } from "../../lib/wording.ts";

const UNITS = ["bytes", "KB", "MB", "GB", "TB"];
const MOST_NAMED = 8;

export function totalSize(files: readonly { size: number }[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

export function sizeText(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = UNITS.findLastIndex((_, power) => power === 0 || rounded >= 1000 ** power);
  return `${rounded / 1000 ** power} ${UNITS[power]}`;
}

export function timeText(seconds: number): string {
  return seconds < 90 ? counted(Math.ceil(seconds / 10) * 10, "second") : counted(Math.round(seconds / 60), "minute");
}

export function someOf(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function commandFor(action: "pull" | "solve", endings: readonly Ending[]): string {
  return `lucena tables ${action} ${[...new Set(endings)].join(" ")}`;
}
