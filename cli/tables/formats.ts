import { canonical, type Ending, pieceCount, readEnding } from "../../lib/chess/ending.ts";
import type { StoredFile } from "../../lib/tablebase/files/store.ts";
import { EXTENSION } from "../../lib/tablebase/solved/layout.ts";
import { EMBEDDED_PIECES } from "../../lib/tablebase/solved/tablebase.ts";

export const MOST_PIECES = 7;

/** A kind of table. An ending needs a file of each of its extensions. */
export interface Format {
  readonly name: string;
  readonly extensions: readonly string[];
  /** False for a size that no such file has. */
  fits(size: number): boolean;
}

export const SYZYGY: Format = { name: "Syzygy", extensions: ["rtbw", "rtbz"], fits: (size) => size % 64 === 16 };

export const SOLVED: Format = { name: "solved", extensions: [EXTENSION], fits: (size) => size > 0 };

const FORMATS = [SOLVED, SYZYGY];

export interface TableFile extends StoredFile {
  readonly ending: Ending;
  readonly format: Format;
}

export function needsFiles(ending: Ending): boolean {
  return pieceCount(ending) > EMBEDDED_PIECES;
}

export function fileNamesOf(ending: Ending, { extensions }: Format): string[] {
  return extensions.map((extension) => `${ending}.${extension}`);
}

/** The files that are named as tables are. */
export function tablesAmong(files: readonly StoredFile[]): TableFile[] {
  return files.flatMap((file) => {
    const read = readEnding(file.name.split(".")[0] ?? "");
    if (!read || pieceCount(read) > MOST_PIECES) return [];
    const ending = canonical(read);
    const format = FORMATS.find((format) => fileNamesOf(ending, format).includes(file.name));
    return format ? [{ ...file, ending, format }] : [];
  });
}
