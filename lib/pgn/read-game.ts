/** Turns the parameters by which a request names a position (`fen`, `pgn`, `game` and `moves`) into a game. */

import type { Chess } from "chessops/chess";
import { INITIAL_FEN } from "../chess/fen.ts";
import { Game, type Result } from "../chess/game.ts";
import { Problem } from "../problem.ts";
import { counted } from "../wording.ts";
import {
  declaredResult,
  type MovesParameter,
  malformedMovetext,
  noGame,
  playMoves,
  readMainline,
  readTags,
  readTree,
  startAt,
  startOf,
} from "./read.ts";
import { type PgnGame, splitGames, streamGames } from "./split.ts";
import type { Token } from "./tokens.ts";
import { type GameTree, treeOf } from "./tree.ts";

export interface GameInput {
  fen?: string | undefined;
  moves?: string | readonly string[] | undefined;
  pgn?: string | undefined;
  /** Which game of the PGN, from 1. */
  game?: number | undefined;
  chess960?: boolean | undefined;
}

/** The PGN that a game came from, with the length of its main line and the result that it declares. */
export interface GivenPgn extends PgnGame {
  readonly plies: number;
  readonly result: Result | undefined;
}

/** The game that starts at `fen`, or is given by `pgn`, and goes on with `moves`. */
export function readGame(input: GameInput): { game: Game; pgn: GivenPgn | undefined } {
  const { fen, moves, game: number, chess960 = false } = input;
  if (fen !== undefined && input.pgn !== undefined) {
    throw new Problem("invalid-parameter", 'Give "fen" or "pgn", not both: a PGN has its own start.', {
      parameter: "fen",
    });
  }
  if (number !== undefined && input.pgn === undefined) {
    throw new Problem("invalid-parameter", '"game" picks a game of "pgn", which is missing.', { parameter: "game" });
  }
  const { game, pgn } =
    input.pgn === undefined
      ? { game: startAt(fen ?? INITIAL_FEN, chess960), pgn: undefined }
      : playPgn(pickGame(input.pgn, number), chess960);
  if (moves !== undefined) playMoves(game, splitMoves([moves].flat().join(" ")), "moves");
  return { game, pgn };
}

/** Another game from the same start. `parameter` is the request parameter that an error names. */
export function readMovesFrom(start: Chess, moves: string | readonly string[], parameter: MovesParameter): Game {
  const game = new Game(start);
  playMoves(game, splitMoves([moves].flat().join(" ")), parameter);
  return game;
}

/** The same game with its tags, comments and variations. */
export function readGameTree(input: GameInput): GameTree {
  const { game, pgn } = readGame(input);
  return pgn ? readTree(pgn, game) : treeOf(game);
}

function playPgn(pgn: PgnGame, chess960: boolean): { game: Game; pgn: GivenPgn } {
  const [tags, written] = [readTags(pgn), readMainline(pgn)];
  const game = startOf(tags, written, chess960);
  playMoves(game, written.moves, "pgn");
  return { game, pgn: { ...pgn, plies: written.moves.length, result: declaredResult(tags, written) } };
}

function splitMoves(text: string): readonly Token[] {
  // In a list of moves a semicolon is a separator. Read as PGN, it would hide the rest of the line.
  const [list, another] = splitGames(text.replaceAll(";", " "), false);
  if (!list) return [];
  if (readTags(list).length > 0) throw malformedMovetext('they have PGN tags, so they belong in "pgn"', "moves");
  const { moves, result, error } = readMainline(list, "moves");
  if (error) throw error.problem;
  if (!another) return moves;
  throw malformedMovetext(result ? `more follows the result ${result.text}` : "a second game follows", "moves");
}

function pickGame(text: string, number: number | undefined): PgnGame {
  let [count, picked]: [number, PgnGame?] = [0];
  for (picked of splitGames(text)) if (++count === number) break;
  return checkPick(picked, count, number);
}

/** The text of the game with this number or, without a number, of the only game. The stream is read no further. */
export async function pickGameText(texts: AsyncIterable<string>, number: number | undefined): Promise<string> {
  let [count, picked]: [number, PgnGame?] = [0];
  for await (picked of streamGames(texts)) if (++count === number) break;
  const { textBefore, text, textAfter } = checkPick(picked, count, number);
  return textBefore + text + textAfter;
}

/** `last` is the last of the `count` games that were read. */
function checkPick(last: PgnGame | undefined, count: number, number: number | undefined): PgnGame {
  const holds = `The PGN holds ${counted(count, "game")}`;
  if (!last) throw noGame();
  if (number === undefined && count > 1) {
    throw new Problem("ambiguous-game", `${holds}: pick one with "game", from 1.`, { parameter: "pgn" });
  }
  if (count !== (number ?? 1)) {
    throw new Problem("invalid-parameter", `${holds}, so there is no game ${number}.`, { parameter: "game" });
  }
  const { error } = readMainline(last);
  if (error) throw error.problem;
  return last;
}
