import { byPieces, type Ending, reachableFrom } from "../../lib/chess/ending.ts";
import { fileNamesOf, needsFiles, type TableFile } from "./formats.ts";

export interface Inventory {
  /** The endings that have all the files of a format. */
  readonly covered: Ending[];
  /** The files, absent or cut short, without which an ending's other file is of no use. */
  readonly lacking: { readonly ending: Ending; readonly name: string }[];
  /** Endings with no file, which those that have one can turn into. */
  readonly unreached: Ending[];
  /** The fewest endings whose pull would leave nothing missing. */
  readonly toPull: Ending[];
}

/** Goes by names and sizes alone. Files of the embedded endings are not used, and do not count. */
export function inventoryOf(files: readonly TableFile[]): Inventory {
  const tables = files.filter(({ ending }) => needsFiles(ending));
  const whole = new Set(tables.filter(({ format, size }) => format.fits(size)).map(({ name }) => name));
  const lackedBy = ({ ending, format }: TableFile) => fileNamesOf(ending, format).filter((name) => !whole.has(name));
  const begun = new Map(tables.map((table) => [table.ending, table]));
  const covered = new Set(tables.filter((table) => lackedBy(table).length === 0).map(({ ending }) => ending));
  const missing = reachableFrom([...begun.keys()]).filter((ending) => needsFiles(ending) && !covered.has(ending));
  return {
    covered: [...covered].sort(byPieces),
    lacking: [...begun.values()]
      .filter(({ ending }) => !covered.has(ending))
      .flatMap((table) => lackedBy(table).map((name) => ({ ending: table.ending, name }))),
    unreached: missing.filter((ending) => !begun.has(ending)),
    toPull: fewestToPull(missing),
  };
}

/** Leaves out the endings that come with another's pull. */
export function fewestToPull(endings: readonly Ending[]): Ending[] {
  const included = new Set<Ending>();
  const fewest: Ending[] = [];
  for (const ending of endings.toSorted(byPieces).reverse()) {
    if (included.has(ending)) continue;
    fewest.push(ending);
    for (const reached of reachableFrom([ending])) included.add(reached);
  }
  return fewest;
}
