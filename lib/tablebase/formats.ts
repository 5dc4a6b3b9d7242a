// The two formats of table files, and how to tell a table's ending and format from its file name.

import { EMBEDDED_PIECES, MOST_SYZYGY_PIECES } from "../analysis/tablebase.ts";
import { canonical, type Ending, pieceCount, readEnding } from "../chess/ending.ts";
import type { StoredFile } from "./files/store.ts";
import { EXTENSION } from "./solved/layout.ts";

export interface TableFormat {
  readonly name: string;
  /** An ending needs one file with each of these extensions. */
  readonly extensions: readonly string[];
  isPossibleSize(size: number): boolean;
}

export const SYZYGY: TableFormat = {
  name: "Syzygy",
  extensions: ["rtbw", "rtbz"],
  // The data is padded to a multiple of 64 bytes, and a checksum of 16 bytes follows.
  isPossibleSize: (size) => size % 64 === 16,
};

export const SOLVED: TableFormat = { name: "solved", extensions: [EXTENSION], isPossibleSize: (size) => size > 0 };

export interface TableFile extends StoredFile {
  readonly ending: Ending;
  readonly format: TableFormat;
}

/** Smaller endings are built in. */
export function needsFiles(ending: Ending): boolean {
  return pieceCount(ending) > EMBEDDED_PIECES;
}

export function fileNamesOf(ending: Ending, { extensions }: TableFormat): string[] {
  return extensions.map((extension) => `${ending}.${extension}`);
}

/** Picks out the files that are named like the tables of an ending that is not built in. */
export function tablesAmong(files: readonly StoredFile[]): TableFile[] {
  return files.flatMap((file) => {
    const named = readEnding(file.name.split(".")[0] ?? "");
    if (!named || !needsFiles(named) || pieceCount(named) > MOST_SYZYGY_PIECES) return [];
    const ending = canonical(named);
    const format = [SOLVED, SYZYGY].find((format) => fileNamesOf(ending, format).includes(file.name));
    return format ? [{ ...file, ending, format }] : [];
  });
}

/** Of several copies with one name, the readers use the first. */
export function firstCopies<File extends StoredFile>(files: readonly File[]): Map<string, File> {
  return new Map(files.toReversed().map((file) => [file.name, file]));
}
