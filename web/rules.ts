import type { Color } from "chessops/types";
import { type Ending, endingOf } from "../lib/chess/ending.ts";
import { fenOf, readFen } from "../lib/chess/fen.ts";
import type { Status } from "../lib/chess/game.ts";
import { isNullMove, legalMoves } from "../lib/chess/moves.ts";
import { isChess960, moveNumber, SIDE_NAMES } from "../lib/chess/position.ts";
import { readTags } from "../lib/pgn/read.ts";
import { type GameInput, readGame } from "../lib/pgn/read-game.ts";
import { splitGames } from "../lib/pgn/split.ts";
import { Problem } from "../lib/problem.ts";
import { markdownBoard } from "../lib/render/text.ts";
import type { Line } from "./api.ts";
import { Failure } from "./failure.ts";

// All the code that the page takes from the library. It knows the rules without asking the service.

export { isBlunder, RESULT_RANGE } from "../lib/analysis/category.ts";
export { armiesOf, canonical, pieceCount, readEnding } from "../lib/chess/ending.ts";
export { counted } from "../lib/wording.ts";
export { SIDE_NAMES };

export interface Position {
  fen: string;
  turn: Color;
  check: boolean;
  status: Status;
  /** In UCI, as is the last move. */
  legalMoves: string[];
  lastMove: string | undefined;
  /** The army of the side to move comes first. */
  ending: Ending;
}

export interface PlayedMove {
  number: string;
  san: string;
  side: Color;
  /** The material that the move was made with. */
  ending: Ending;
}

/** What the library refuses, it explains in words that suit a player too. */
function explained<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem ? new Failure(error.detail, { code: error.code }) : error;
  }
}

export function readLine(input: GameInput): Line {
  const { game } = explained(() => readGame(input));
  return {
    fen: fenOf(game.start),
    moves: game.moves.map(({ uci }) => uci),
    ...(isChess960(game.start) && { chess960: true }),
  };
}

/** The UCI of one move, written in any notation, that continues the line. */
export function readMove(line: Line, written: string): string {
  const [uci, ...more] = readLine({ ...line, moves: [...line.moves, written] }).moves.slice(line.moves.length);
  if (!uci || more.length > 0 || !positionAfter(line).legalMoves.includes(uci))
    throw new Failure("Type one move, such as Kd5 or e4d5.");
  return uci;
}

export function positionAfter(line: Line): Position {
  const { game } = readGame(line);
  const { position } = game;
  const last = game.moves.at(-1);
  return {
    fen: fenOf(position),
    turn: position.turn,
    check: position.isCheck(),
    status: game.status(),
    legalMoves: legalMoves(position).map(({ uci }) => uci),
    lastMove: last && !isNullMove(last) ? last.uci : undefined,
    ending: endingOf(position.board, position.turn),
  };
}

export function playedMoves(line: Line): PlayedMove[] {
  const { game } = readGame(line);
  return game.moves.map((_, ply) => {
    const position = game.positionAt(ply);
    return {
      number: moveNumber(position),
      san: game.sanAt(ply),
      side: position.turn,
      ending: endingOf(position.board),
    };
  });
}

/** The tags of each game in a PGN. */
export function gamesIn(pgn: string): ReadonlyMap<string, string>[] {
  return explained(() => Array.from(splitGames(pgn), (game) => new Map(readTags(game))));
}

export function asMarkdown({ fen, turn }: Position, orientation: Color): string {
  const style = { flipped: orientation === "black", pieces: "symbols", textPawn: false } as const;
  return `${markdownBoard(readFen(fen).setup.board, style)}\n${SIDE_NAMES[turn]} to move.\n`;
}
