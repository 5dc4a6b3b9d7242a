import type { Game } from "../chess/game.ts";
import { INITIAL_FEN } from "../chess/pasted-fen.ts";
import { Problem } from "../problem.ts";
import { GamePicker, readScoresheets } from "./read-pgn.ts";
import { playAll, startAt, startOf } from "./replay.ts";
import { malformedMovetext, type Scoresheet } from "./scoresheet.ts";

/** The ways in which a request names a position. */
export interface GameInput {
  fen?: string | undefined;
  moves?: string | readonly string[] | undefined;
  pgn?: string | undefined;
  /** Which game of the PGN, from 1. */
  game?: number | undefined;
  chess960?: boolean | undefined;
}

export interface GameReading {
  game: Game;
  /** The PGN's tags and notes, where the game came as one. */
  sheet: Scoresheet | undefined;
}

/** The game that starts at `fen`, or is given by `pgn`, and goes on with `moves`. */
export function readGame({ fen, moves, pgn, game: number, chess960 = false }: GameInput): GameReading {
  if (fen !== undefined && pgn !== undefined) {
    throw new Problem("invalid-parameter", 'Give "fen" or "pgn", not both: a PGN has its own start.', {
      parameter: "fen",
    });
  }
  if (number !== undefined && pgn === undefined) {
    throw new Problem("invalid-parameter", '"game" picks a game of "pgn", which is missing.', { parameter: "game" });
  }
  const sheet = pgn === undefined ? undefined : pickGame(pgn, number);
  const further = moves === undefined ? [] : splitMoves(typeof moves === "string" ? moves : moves.join(" "));
  const game = sheet ? startOf(sheet, chess960) : startAt(fen ?? INITIAL_FEN, chess960);
  if (sheet) playAll(game, sheet.moves, "pgn");
  playAll(game, further, "moves");
  return { game, sheet };
}

function splitMoves(text: string): string[] {
  // In a list of moves a semicolon is a separator. Read as PGN, it would hide the rest of the line.
  const [sheet, another] = readScoresheets(text.replaceAll(";", " "), "moves");
  if (!sheet) return [];
  if (sheet.tags.size > 0) throw malformedMovetext('they have PGN tags, so they belong in "pgn"', "moves");
  if (sheet.fault) throw sheet.fault.problem;
  if (!another) return sheet.moves;
  throw malformedMovetext(sheet.result ? `more follows the result ${sheet.result}` : "a second game follows", "moves");
}

function pickGame(pgn: string, number: number | undefined): Scoresheet {
  const picker = new GamePicker(number);
  for (const sheet of readScoresheets(pgn, "pgn")) if (picker.offer(sheet)) break;
  return picker.pick();
}
