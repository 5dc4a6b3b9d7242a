/** A line is a game as plain data: a FEN and moves in UCI. The API takes it, and a history entry can hold it. */

import { fenOf } from "../../lib/chess/fen.ts";
import type { Game } from "../../lib/chess/game.ts";
import { isNullMove, type Move } from "../../lib/chess/moves.ts";
import { isChess960 } from "../../lib/chess/position.ts";
import { type GameInput, readGame } from "../../lib/pgn/read-game.ts";
import { Failure } from "../failure.ts";
import type { Link } from "../link.ts";

export interface Line {
  fen: string;
  moves: string[];
  chess960?: true;
}

export const upTo = (line: Line, plies: number): Line => ({ ...line, moves: line.moves.slice(0, plies) });

export const replay = (line: GameInput): Game => readGame(line).game;

export function lineOf({ start, moves }: Game): Line {
  return { fen: fenOf(start), moves: moves.map(({ uci }) => uci), ...(isChess960(start) && { chess960: true }) };
}

export function linkOf({ fen, chess960, moves }: Line): Link {
  return { fen, chess960: chess960 && "true", moves: moves.join(",") };
}

/** Reads one legal move, in any notation, that continues the game. */
export function readNextMove(game: Game, written: string): Move {
  const [move, ...more] = replay({ ...lineOf(game), fen: fenOf(game.position), moves: written }).moves;
  if (!move || more.length > 0 || isNullMove(move)) throw new Failure("Type one move, such as Kd5 or e4d5.");
  return move;
}

/** The page has no switch for Chess960, so input that is legal only in Chess960 is read as that. */
export function inEitherVariant<Read>(read: (input: GameInput) => Read, input: GameInput): Read {
  try {
    return read(input);
  } catch (error) {
    try {
      return read({ ...input, chess960: true });
    } catch {
      throw error;
    }
  }
}

const FEN_THEN_MOVES =
  /^(.*?\/\w+[\s_]+[wb](?:[\s_]+[-KQkqA-Ha-h]+[\s_]+(?:-|[a-h][36]))?(?:[\s_]+\d+[\s_]+\d+)?|.*?startpos)\s+(?:moves\s+)?(\S.*)$/s;

/** Separates a FEN from the moves that follow it, as in `position fen … moves e2e4` or `… 0 1 1. e4`. */
export function splitFenAndMoves(text: string): { fen: string; moves: string } | undefined {
  const [, fen, moves] = FEN_THEN_MOVES.exec(text) ?? /^(.*?)\smoves\s(.*)$/s.exec(text) ?? [];
  return fen && moves ? { fen, moves } : undefined;
}

/** The game in a link's `fen`, `moves` and `chess960`. */
export function gameInLink({ fen, moves, chess960 }: Link): Game {
  const input = { fen, moves, chess960: chess960 === "true" };
  try {
    return inEitherVariant(replay, input);
  } catch (error) {
    const split = !moves && fen && splitFenAndMoves(fen);
    if (!split) throw error;
    return inEitherVariant(replay, { ...input, ...split });
  }
}
