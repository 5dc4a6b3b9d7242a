// The advice that other commands print when a position is not covered: which `tables pull` would cover it.

import { parseFen } from "chessops/fen";
import { canonical, endingOf, pieceCount, readEnding } from "../../lib/chess/ending.ts";
import { MAX_TABLE_PIECES, needsFiles } from "../../lib/tablebase/formats.ts";

/** Returns nothing if no table file could cover the position. The FEN must be a clean one, as in an answer. */
export function pullHint(fen: string): string | undefined {
  const parsed = parseFen(fen);
  if (parsed.isErr || parsed.value.castlingRights.nonEmpty()) return undefined;
  const { board } = parsed.value;
  const ending = endingOf(board);
  const hasBothKings = readEnding(ending) === ending;
  if (!hasBothKings || !needsFiles(ending) || pieceCount(ending) > MAX_TABLE_PIECES) return undefined;
  return `To have this ending offline, run: lucena tables pull ${canonical(ending)}`;
}
