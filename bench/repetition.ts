import type { Chess } from "chessops/chess";
import { createContext } from "../lib/analysis/context.ts";
import type { Value } from "../lib/analysis/value.ts";
import { assetPath } from "../lib/assets.ts";
import { fenOf } from "../lib/chess/fen.ts";
import { Game } from "../lib/chess/game.ts";
import { after, isZeroing, legalMoves, type Move } from "../lib/chess/moves.ts";
import { embeddedTablebase } from "../lib/tablebase/solved/tablebase.ts";
import { loadLibrary } from "./built.ts";
import { time } from "./measure.ts";
import type { Dice } from "./positions.ts";
import type { Row } from "./report.ts";

const embedded = embeddedTablebase(assetPath("tables"));

export const exactValue = (position: Chess): Value => embedded.value(position, createContext()) as Value;

/** A decisive game in which both sides drift about and keep going back, so that some position has stood twice. */
export function shuffledGame(dice: Dice, material?: string): Game {
  for (;;) {
    const game = new Game(dice.ending(material));
    for (let plies = 7 + dice.below(10); plies > 0 && game.status() === "ongoing"; plies--) {
      const wanted = exactValue(game.position).outcome === "win" ? "loss" : "win";
      const keeps = (move: Move) => !isZeroing(move) && exactValue(after(game.position, move)).outcome === wanted;
      const options = legalMoves(game.position).filter(keeps);
      const last = game.moves.at(-2);
      const back = options.find(({ from, to }) => to === last?.from && from === last.to);
      if (options.length > 0) game.play(back && dice.below(4) > 0 ? back : dice.pick(options));
    }
    if (game.status() === "ongoing" && game.repeatedBy(game.moves.length).length > 0) return game;
  }
}

export function requestOf(game: Game): { fen: string; moves: string[] } {
  return { fen: fenOf(game.start), moves: game.moves.map(({ uci }) => uci) };
}

export async function* repetition(dice: Dice): AsyncGenerator<Row> {
  const { nextMove } = await loadLibrary();
  for (const [name, material, count] of [
    ["any embedded ending", undefined, 400],
    ["queen against rook", "KQvKR", 30],
  ] as const) {
    const games = Array.from({ length: count }, () => requestOf(shuffledGame(dice, material)));
    const { microseconds } = await time(games, (game) => nextMove(game));
    yield { work: `\`nextMove\` after repetitions, ${name}`, ours: microseconds, unit: "µs" };
  }
}
