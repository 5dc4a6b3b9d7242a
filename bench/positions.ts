// Makes seeded random positions and games, for the benchmarks and the tests.

import { Board } from "chessops/board";
import { Chess } from "chessops/chess";
import { parsePiece } from "chessops/fen";
import { defaultSetup } from "chessops/setup";
import { SquareSet } from "chessops/squareSet";
import type { Piece } from "chessops/types";
import { endingsWith } from "../lib/chess/ending.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { impossibleCheck } from "../lib/chess/legality.ts";
import { legalMoves } from "../lib/chess/moves.ts";
import { SeededRandom } from "../lib/training/exercise/random.ts";

export const ENDING_NAMES: readonly string[] = [3, 4].flatMap(endingsWith);

export class RandomPositions extends SeededRandom {
  /** An unfinished position with material such as "KRvKP", for either colour and side to move. */
  ending(material = this.pick(ENDING_NAMES)): Chess {
    for (;;) {
      const [white = "", black = ""] = this.below(2) ? material.split("v") : material.split("v").reverse();
      const board = Board.empty();
      for (const letter of white + black.toLowerCase()) board.set(this.below(64) ^ 56, parsePiece(letter) as Piece);
      const turn = this.below(2) ? "white" : "black";
      const setup = { ...defaultSetup(), board, turn, castlingRights: SquareSet.empty() } as const;
      if (setup.board.occupied.size() < material.length - 1) continue;
      const position = Chess.fromSetup(setup);
      if (position.isOk && position.value.hasDests() && impossibleCheck(position.value).length === 0)
        return position.value;
    }
  }

  /** Random moves from the initial position, with the FEN after each. It starts over if the game ends early. */
  game(plies: number): { moves: string[]; fens: string[] } {
    const position = Chess.default();
    const game = { moves: [] as string[], fens: [] as string[] };
    while (game.moves.length < plies) {
      const move = this.pick(legalMoves(position));
      if (!move) return this.game(plies);
      position.play(move);
      game.moves.push(move.uci);
      game.fens.push(fenOf(position));
    }
    return game;
  }

  endingFens(count: number): string[] {
    return distinct(count, () => [fenOf(this.ending())]);
  }

  middlegameFens(count: number): string[] {
    return distinct(count, () => this.game(90).fens.slice(10));
  }
}

function distinct(count: number, draw: () => string[]): string[] {
  const found = new Set<string>();
  while (found.size < count) for (const fen of draw()) found.add(fen);
  // Through JSON, as a request would bring them: V8 keeps a string that was joined up in pieces.
  return JSON.parse(JSON.stringify([...found].slice(0, count))) as string[];
}
