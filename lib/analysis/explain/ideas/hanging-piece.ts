/** A hanging piece: the best move, or the answer to a mistake, takes a piece for nothing. */
import { makeSquare, opposite } from "chessops/util";
import { capturesIn } from "../../tactics.ts";
import { arrow, type Idea, isMistake, type Situation } from "../idea.ts";
import { ownedBy } from "../phrases.ts";

export function hangingPiece(situation: Situation): Idea | undefined {
  const { line, result, moves } = situation;
  const mistake = isMistake(situation) ? line[0] : undefined;
  const capture = line[mistake ? 1 : 0];
  const role = capture?.move.captured;
  if (!capture || !role || role === "pawn") return undefined;
  const { to } = capture.move;
  if (capturesIn(capture.after).some((recapture) => recapture.to === to)) return undefined;
  const marks = { name: "hanging-piece", squares: [to], arrows: [arrow("G", capture.move)] };
  if (!mistake) {
    const decides = result >= 0 && moves.some((other) => other.result !== undefined && other.result < result);
    const owner = opposite(capture.before.turn);
    return decides
      ? { ...marks, text: `${ownedBy(owner, role)} on ${makeSquare(to)} is there for the taking.` }
      : undefined;
  }
  // A piece that has just captured another is traded, and one that has just promoted was a pawn.
  if ((mistake.move.captured && mistake.move.captured !== "pawn") || mistake.move.promotion) return undefined;
  const text =
    mistake.move.to === to
      ? `On ${makeSquare(to)} the ${role} can simply be taken.`
      : `It leaves the ${role} on ${makeSquare(to)} hanging.`;
  return { ...marks, text, arrows: [arrow("R", mistake.move), ...marks.arrows] };
}
