import { parseFen } from "chessops/fen";
import { canonical, endingOf, pieceCount, readEnding } from "../../lib/chess/ending.ts";
import { MOST_PIECES, needsFiles } from "./formats.ts";

/** Says which `pull` would cover a position, where one would. The FEN is a clean one, as answers have it. */
export function pullHint(fen: string): string | undefined {
  const parsed = parseFen(fen);
  if (parsed.isErr || parsed.value.castlingRights.nonEmpty()) return undefined;
  const { board } = parsed.value;
  const ending = endingOf(board);
  const hasBothKings = readEnding(ending) === ending;
  if (!hasBothKings || !needsFiles(ending) || pieceCount(ending) > MOST_PIECES) return undefined;
  return `To have this ending offline, run: lucena tables pull ${canonical(ending)}`;
}
