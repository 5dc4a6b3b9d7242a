import { isForeignMove, NOT_ENGLISH } from "../chess/foreign-letters.ts";
import { Game } from "../chess/game.ts";
import { legalPosition } from "../chess/legality.ts";
import { INITIAL_FEN } from "../chess/pasted-fen.ts";
import { readFen } from "../chess/read-fen.ts";
import { readMove } from "../chess/read-move.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";
import { noGame } from "./read-pgn.ts";
import { type Origin, type Scoresheet, tagOf } from "./scoresheet.ts";

const STANDARD_CHESS = /^(?:standard|chess|normal|classical|from[ +]?position|)$/i;
const CHESS960 = /^(?:(?:chess[ +]?)?960|fischer[ +]?r?andom(?:[ +]chess)?|frc|freestyle(?:[ +]chess)?)$/i;

export function startAt(fen: string, chess960: boolean): Game {
  return new Game(legalPosition(readFen(fen, chess960), chess960));
}

/** The game that a PGN's tags set up, before its first move. */
export function startOf(sheet: Scoresheet, chess960 = false): Game {
  if (sheet.tags.size + sheet.moves.length === 0 && !sheet.result) throw noGame();
  const variant = tagOf(sheet, "variant") ?? "";
  if (!STANDARD_CHESS.test(variant) && !CHESS960.test(variant)) {
    const detail = `The game is ${quote(variant)}, not standard chess or Chess960.`;
    throw new Problem("unsupported-variant", detail, { parameter: "pgn" });
  }
  try {
    return startAt(tagOf(sheet, "fen") || INITIAL_FEN, chess960 || CHESS960.test(variant));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(error.code, `The PGN's FEN tag cannot be used. ${error.detail}`, { parameter: "pgn" });
  }
}

/** Plays moves as they are written. Where one is refused, the game holds those before it. */
export function playAll(game: Game, moves: readonly string[], parameter: Origin): void {
  const plies = game.moves.length + moves.length;
  if (plies > LIMITS.plies) {
    throw new Problem("too-large", `The game has ${plies} plies, and the limit is ${LIMITS.plies}.`, { parameter });
  }
  try {
    for (const written of moves) game.play(readMove(game.position, written, parameter));
  } catch (error) {
    // A French king's move passes for a rook's, so the move that fails need not be the one that shows the language.
    const foreign = moves.find(isForeignMove);
    if (!(error instanceof Problem) || !foreign || error.detail.includes(NOT_ENGLISH)) throw error;
    throw new Problem(error.code, `${error.detail} ${quote(foreign)} ${NOT_ENGLISH}.`, { parameter });
  }
}
