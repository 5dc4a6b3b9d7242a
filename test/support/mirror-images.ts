import { makeFen, parseFen } from "chessops/fen";
import { flipDiagonal, flipHorizontal, flipVertical, transformSetup } from "chessops/transform";

function swapColours(setup) {
  const flipped = transformSetup(setup, flipVertical);
  [flipped.board.white, flipped.board.black] = [flipped.board.black, flipped.board.white];
  return { ...flipped, turn: setup.turn === "white" ? "black" : "white" };
}

/** The FENs of every mirror image and colour swap, made by chessops and not by the product. */
export function mirrorImagesOf(fen) {
  const setup = parseFen(fen).unwrap();
  const pawnless = setup.board.pawn.isEmpty() ? [flipVertical, flipDiagonal] : [];
  const flips = setup.castlingRights.nonEmpty() ? [] : [flipHorizontal, ...pawnless];
  const twins = [setup, swapColours(setup)];
  for (const flip of flips) twins.push(...twins.map((twin) => transformSetup(twin, flip)));
  return twins.map((twin) => makeFen(twin));
}

export const withClock = (fen, clock) => fen.replace(/\d+( \d+)$/, `${clock}$1`);
