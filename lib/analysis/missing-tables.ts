// Says how a user gets the tables of an ending that no table holds. Every hint takes its commands from here.

import type { Chess } from "chessops/chess";
import { canonical, type Ending, endingOf, pieceCount } from "../chess/ending.ts";
import { Problem } from "../problem.ts";
import { EMBEDDED_PIECES, fitsTables, MOST_SYZYGY_PIECES, SOLVED_PIECES } from "./tablebase.ts";

/** Whether Lucena can solve this ending on the user's machine. Smaller ones are built in. */
export const isSolvable = (ending: Ending): boolean => pieceCount(ending) === SOLVED_PIECES;

/** The ending whose table files would hold this position. None would if it is built in, or if a side may castle. */
export function endingToGet(position: Chess): Ending | undefined {
  const needsFiles = fitsTables(position, MOST_SYZYGY_PIECES) && !fitsTables(position, EMBEDDED_PIECES);
  return needsFiles ? endingOf(position.board) : undefined;
}

/** Returns nothing for an ending that is built in, or too large for any table. */
export function commandsFor(ending: Ending): string | undefined {
  if (pieceCount(ending) <= EMBEDDED_PIECES || pieceCount(ending) > MOST_SYZYGY_PIECES) return undefined;
  return isSolvable(ending) ? solveOrPull(canonical(ending)) : `lucena tables pull ${canonical(ending)}`;
}

/** Solving comes first, because it needs no network and gives the distance to mate. */
export function solveOrPull(args: string): string {
  return `lucena tables solve ${args} (or download it: lucena tables pull ${args})`;
}

/** Work that needs local tables, such as drawing an exercise, cannot be done for this ending. */
export class MissingTables extends Problem {
  constructor(readonly ending: Ending) {
    super("not-covered", `No local tables cover ${ending}. ${remedyFor(ending)}`, { parameter: "ending" });
  }
}

function remedyFor(ending: Ending): string {
  if (pieceCount(ending) <= EMBEDDED_PIECES) return "They are built in, so Lucena's own files must be damaged.";
  const commands = commandsFor(ending);
  return commands ? `To get them, run: ${commands}` : `Table files go up to ${MOST_SYZYGY_PIECES} pieces.`;
}
