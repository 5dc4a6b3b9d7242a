import { endingsWith, pieceCount } from "../../lib/chess/ending.ts";
import { EMBEDDED_PIECES, MOST_PIECES, type TableFile, tablesAmong } from "./formats.ts";
import { type Inventory, inventoryOf } from "./inventory.ts";
import type { Shelf } from "./shelf.ts";
import { pullCommand, sizeText, someOf, totalSize } from "./wording.ts";

export async function list(shelf: Shelf): Promise<void> {
  const tables = tablesAmong(await shelf.list());
  const inventory = inventoryOf(tables);
  const lines = [`Tables in ${shelf.name}`, "", `Up to ${EMBEDDED_PIECES} pieces: built in`];
  for (let pieces = EMBEDDED_PIECES + 1; pieces <= MOST_PIECES; pieces++) {
    lines.push(...linesFor(pieces, tables, inventory));
  }
  console.log([...lines, "", ...adviceOn(inventory)].join("\n"));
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

function adviceOn({ covered, lacking, unreached, toPull }: Inventory): string[] {
  if (toPull.length === 0 && covered.length > 0) return ["Complete: all that these endings can turn into is here."];
  if (toPull.length === 0) return ["To start: lucena tables pull KRPvKR, or lucena tables pull --pieces 5"];
  return [
    ...(lacking.length > 0 ? wrapped(`Missing or cut short: ${someOf(lacking.map(({ name }) => name))}`) : []),
    ...(unreached.length > 0 ? wrapped(`Missing after a capture or promotion: ${someOf(unreached)}`) : []),
    `To complete it: ${pullCommand(toPull)}`,
  ];
}

/** Rows that fit a terminal of 80 columns, with an indent. */
function wrapped(text: string): string[] {
  return text.match(/\S.{0,76}(?= |$)/g) ?? [];
}
