// `lucena tables list`: shows which endings a store covers and what it lacks, going by file names and sizes alone.

import { EMBEDDED_PIECES, MOST_SYZYGY_PIECES } from "../../lib/analysis/tablebase.ts";
import { byPieces, type Ending, endingsWith, pieceCount, reachableFrom } from "../../lib/chess/ending.ts";
import { type Store, totalSize } from "../../lib/tablebase/files/store.ts";
import { fileNamesOf, needsFiles, SOLVED, type TableFile, tablesAmong } from "../../lib/tablebase/formats.ts";
import { sizeText } from "../../lib/wording.ts";
import { someOf } from "./report.ts";

export async function list(store: Store): Promise<void> {
  const tables = tablesAmong(await store.list());
  const lines = [`Tables in ${store.roots.join(", ")}`, "", `Up to ${EMBEDDED_PIECES} pieces: built in`];
  const { covered } = coverageOf(tables);
  for (let pieces = EMBEDDED_PIECES + 1; pieces <= MOST_SYZYGY_PIECES; pieces++) {
    lines.push(...linesFor(pieces, tables, covered));
  }
  console.log([...lines, "", ...adviceOn(tables)].join("\n"));
}

interface Coverage {
  /** The endings that have all the files of one format. */
  readonly covered: Ending[];
  /** The files that other endings still need, because they are absent or cut short. */
  readonly lacking: { readonly ending: Ending; readonly name: string }[];
}

export function coverageOf(tables: readonly TableFile[]): Coverage {
  const whole = new Set(tables.filter(({ format, size }) => format.isPossibleSize(size)).map(({ name }) => name));
  const lackedBy = ({ ending, format }: TableFile) => fileNamesOf(ending, format).filter((name) => !whole.has(name));
  const covered = new Set(tables.filter((table) => lackedBy(table).length === 0).map(({ ending }) => ending));
  const incomplete = new Map(tables.filter(({ ending }) => !covered.has(ending)).map((table) => [table.ending, table]));
  return {
    covered: [...covered].sort(byPieces),
    lacking: [...incomplete].flatMap(([ending, table]) => lackedBy(table).map((name) => ({ ending, name }))),
  };
}

/** Returns the shortest command that gets these endings. It leaves out those that come with another one. */
export function commandFor(action: "pull" | "solve", endings: readonly Ending[]): string {
  const included = new Set<Ending>();
  const named: Ending[] = [];
  for (const ending of endings.toSorted(byPieces).reverse()) {
    if (included.has(ending)) continue;
    named.push(ending);
    for (const reached of reachableFrom([ending])) included.add(reached);
  }
  return `lucena tables ${action} ${named.join(" ")}`;
}

function linesFor(pieces: number, tables: readonly TableFile[], covered: readonly Ending[]): string[] {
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

function adviceOn(tables: readonly TableFile[]): string[] {
  if (tables.length === 0) return ["To start: lucena tables solve KRPvKR, or lucena tables pull --pieces 5"];
  const { covered, lacking } = coverageOf(tables);
  const withFiles = new Set(tables.map(({ ending }) => ending));
  const missing = reachableFrom([...withFiles]).filter((ending) => needsFiles(ending) && !covered.includes(ending));
  if (missing.length === 0) return ["Complete: all that these endings can turn into is here."];
  const withoutFiles = missing.filter((ending) => !withFiles.has(ending));
  return [
    ...(lacking.length > 0 ? wrapped(`Missing or cut short: ${someOf(lacking.map(({ name }) => name))}`) : []),
    ...(withoutFiles.length > 0 ? wrapped(`Missing after a capture or promotion: ${someOf(withoutFiles)}`) : []),
    `To complete it: ${commandFor(tables.every(({ format }) => format === SOLVED) ? "solve" : "pull", missing)}`,
  ];
}

/** Breaks text into rows that, with an indent, fit a terminal of 80 columns. */
function wrapped(text: string): string[] {
  return text.match(/\S.{0,76}(?= |$)/g) ?? [];
}
