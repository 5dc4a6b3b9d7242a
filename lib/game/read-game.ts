import { legalPosition } from "../chess/legality.ts";
import { INITIAL_FEN } from "../chess/pasted-fen.ts";
import { readFen } from "../chess/read-fen.ts";
import { readMove } from "../chess/read-move.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";
import { Game } from "./game.ts";
import { malformedMovetext } from "./movetext.ts";
import { readScoresheets, type Scoresheet } from "./scoresheet.ts";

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

const STANDARD_CHESS = /^(?:standard|chess|normal|classical|from ?position|)$/i;
const CHESS960 = /^(?:(?:chess ?)?960|fischer ?r?andom(?: chess)?|frc|freestyle)$/i;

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
  const plies = (sheet?.moves.length ?? 0) + further.length;
  if (plies > LIMITS.plies) {
    const parameter = further.length > 0 ? "moves" : "pgn";
    throw new Problem("too-large", `The game has ${plies} plies, and the limit is ${LIMITS.plies}.`, { parameter });
  }
  const game = sheet ? replay(sheet, chess960) : startAt(fen ?? INITIAL_FEN, chess960);
  for (const written of further) game.play(readMove(game.position, written, "moves"));
  return { game, sheet };
}

function splitMoves(text: string): string[] {
  // In a list of moves a semicolon is a separator. Read as PGN, it would hide the rest of the line.
  const [sheet, ...others] = readScoresheets(text.replaceAll(";", " "), "moves") as [Scoresheet, ...Scoresheet[]];
  if (sheet.tags.size > 0) throw malformedMovetext('they have PGN tags, so they belong in "pgn"', "moves");
  if (sheet.fault) throw malformedMovetext(sheet.fault, "moves");
  if (others.length > 0) throw malformedMovetext(`more follows the result ${sheet.result}`, "moves");
  return sheet.moves;
}

function pickGame(pgn: string, number: number | undefined): Scoresheet {
  const sheets = readScoresheets(pgn, "pgn");
  const count = `The PGN holds ${sheets.length} game${sheets.length === 1 ? "" : "s"}`;
  if (number === undefined && sheets.length > 1) {
    throw new Problem("ambiguous-game", `${count}: pick one with "game", from 1.`, { parameter: "pgn" });
  }
  const sheet = sheets[(number ?? 1) - 1];
  if (!sheet) throw new Problem("invalid-parameter", `${count}, so there is no game ${number}.`, { parameter: "game" });
  if (sheet.fault) throw malformedMovetext(sheet.fault, "pgn");
  if (sheet.tags.size + sheet.moves.length === 0 && !sheet.result) throw malformedMovetext("it holds no game", "pgn");
  return sheet;
}

function replay(sheet: Scoresheet, asked: boolean): Game {
  const variant = tagOf(sheet, "variant")?.trim() ?? "";
  if (!STANDARD_CHESS.test(variant) && !CHESS960.test(variant)) {
    throw new Problem("unsupported-variant", `The game is ${quote(variant)}, not standard chess or Chess960.`, {
      parameter: "pgn",
    });
  }
  const game = startFromTag(tagOf(sheet, "fen")?.trim() || INITIAL_FEN, asked || CHESS960.test(variant));
  for (const written of sheet.moves) game.play(readMove(game.position, written, "pgn"));
  return game;
}

function tagOf({ tags }: Scoresheet, lowerCaseName: string): string | undefined {
  return [...tags].find(([name]) => name.toLowerCase() === lowerCaseName)?.[1];
}

function startAt(fen: string, chess960: boolean): Game {
  return new Game(legalPosition(readFen(fen, chess960), chess960));
}

function startFromTag(fen: string, chess960: boolean): Game {
  try {
    return startAt(fen, chess960);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(error.code, `The PGN's FEN tag cannot be used. ${error.detail}`, { parameter: "pgn" });
  }
}
