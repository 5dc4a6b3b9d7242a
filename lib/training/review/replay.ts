/** Plays through a game's main line for a review, and notes why it is broken if it is. */
import { MOST_SYZYGY_PIECES } from "../../analysis/tablebase.ts";
import { Game } from "../../chess/game.ts";
import { playInPlace } from "../../chess/moves.ts";
import { readMove } from "../../chess/read-move.ts";
import { LIMITS } from "../../limits.ts";
import { plainWords } from "../../pgn/plain-game.ts";
import { lineOf, type PgnError, playMoves, readMainline, startOf, startOfTags } from "../../pgn/read.ts";
import type { PgnGame } from "../../pgn/split.ts";
import type { Tag } from "../../pgn/tree.ts";
import { Problem } from "../../problem.ts";

export interface Replay {
  /** The main line, up to its first illegal move. It is missing if the syntax or the start position is broken. */
  readonly game: Game | undefined;
  /** How many plies of the main line come before the start of `game`. */
  readonly skippedPlies: number;
  readonly error: PgnError | undefined;
}

export function replay(pgn: PgnGame, tags: readonly Tag[], chess960: boolean | undefined): Replay {
  const written = readMainline(pgn);
  if (written.error) return { game: undefined, skippedPlies: 0, error: written.error };
  let game: Game | undefined;
  try {
    game = startOf(tags, written, chess960);
    playMoves(game, written.moves, "pgn");
    return { game, skippedPlies: 0, error: undefined };
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    const error = { problem, line: lineOf(pgn, game && written.moves[game.moves.length]) };
    return { game: problem.code === "too-large" ? undefined : game, skippedPlies: 0, error };
  }
}

/**
 * Checks every move of a plain game, but keeps only the positions of its ending, which is much quicker.
 * It gives nothing for any other game or for one with a fault, which `replay` then reads.
 */
export function replayToEnding(pgn: PgnGame, tags: readonly Tag[], chess960: boolean | undefined): Replay | undefined {
  const words = pgn.isPlain ? plainWords(pgn.text) : undefined;
  if (!words || words.length > LIMITS.plies || words.includes("(")) return undefined;
  try {
    const position = startOfTags(tags, chess960).start;
    let ply = 0;
    for (let pieces = position.board.occupied.size(); ply < words.length && pieces > MOST_SYZYGY_PIECES; ply++) {
      const move = readMove(position, words[ply] as string, "pgn");
      playInPlace(position, move);
      if (move.captured) pieces--;
    }
    const game = new Game(position);
    for (const word of words.slice(ply)) game.play(readMove(game.position, word, "pgn"));
    return { game, skippedPlies: ply, error: undefined };
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
