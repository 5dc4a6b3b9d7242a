import { endingsWith, pieceCount } from "../../lib/chess/ending.ts";
import { EMBEDDED_PIECES } from "../../lib/tablebase/solved/tablebase.ts";
import type { Depot } from "./depot.ts";
import { MOST_PIECES, SOLVED, type TableFile, tablesAmong } from "./formats.ts";
import { type Inventory, inventoryOf } from "./inventory.ts";
import { commandFor, sizeText, someOf, totalSize } from "./wording.ts";

export async function list(depot: Depot): Promise<void> {
  const tables = tablesAmong(await depot.list());
  const inventory = inventoryOf(tables);
  const action = tables.every(({ format }) => format === SOLVED) ? "solve" : "pull";
  const lines = [`Tables in ${depot.name}`, "", `Up to ${EMBEDDED_PIECES} pieces: built in`];
  for (let pieces = EMBEDDED_PIECES + 1; pieces <= MOST_PIECES; pieces++) {
    lines.push(...linesFor(pieces, tables, inventory));
  }
  console.log([...lines, "", ...adviceOn(inventory, action)].join("\n"));
}

function linesFor(pieces: number, tables: readonly TableFile[], { covered }: Inventory): string[] {
  const endings = covered.filter((ending) => pieceCount(ending) === pieces);
  if (endings.length === 0) return [`${pieces} pieces: none`];
  const files = tables.filter(({ ending }) => endings.includes(ending));
  const formats = [...new Set(files.map(({ format }) => format.name))].join(" and ");
  const all = endingsWith(pieces).length;
  const share = endings.length === all ? `all ${all}` : `${endings.length} of ${all}`;
  const names = endings.length === all ? [] : wrapped(endings.join(" "));
  return [
    `${pieces} pieces: ${share} endings, ${sizeText(totalSize(files))}, ${formats}`,
    ...names.map((row) => `  ${row}`),
  ];
}

function adviceOn({ covered, lacking, unreached, toPull }: Inventory, action: "pull" | "solve"): string[] {
  if (toPull.length === 0 && covered.length > 0) return ["Complete: all that these endings can turn into is here."];
  if (toPull.length === 0) return ["To start: lucena tables pull KRPvKR, or lucena tables pull --pieces 5"];
  return [
    ...(lacking.length > 0 ? wrapped(`Missing or cut short: ${someOf(lacking.map(({ name }) => name))}`) : []),
    ...(unreached.length > 0 ? wrapped(`Missing after a capture or promotion: ${someOf(unreached)}`) : []),
    `To complete it: ${commandFor(action, toPull)}`,
  ];
}

/** Rows that fit a terminal of 80 columns, with an indent. */
function wrapped(text: string): string[] {
  return text.match(/\S.{0,76}(?= |$)/g) ?? [];
}
