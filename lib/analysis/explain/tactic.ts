/** What the fork, the skewer and the pin share: the search for a blow in the line that wins material two plies later. */
import type { Square } from "chessops/types";
import { legalMoves } from "../../chess/moves.ts";
import { materialGain } from "../tactics.ts";
import { hasNoChoice, isSafe } from "./forced.ts";
import { arrow, type Idea, isMistake, MOST_DRAWN_PLIES, type Situation, type Step } from "./idea.ts";
import { writeLine } from "./phrases.ts";

/** A move, the reply, and the capture that the move has made possible. */
export interface Blow {
  readonly step: Step;
  readonly reply: Step;
  readonly capture: Step;
}

/** How a finder describes a blow: what the move does, such as "forks king and rook", and the men that the moved piece aims at. */
export interface Pattern {
  readonly text: string;
  readonly targets: readonly Square[];
}

/** A blow that lies this many plies ahead is the end of a long plan. */
const FAR_PLIES = 8;

/** Finds the first blow that has a pattern. After a mistake, only the opponent's blows count. */
export function findTactic(
  name: string,
  situation: Situation,
  patternOf: (blow: Blow) => Pattern | undefined,
): Idea | undefined {
  const { line } = situation;
  const result = situation.tried?.result ?? situation.result;
  for (const [ply, step] of line.entries()) {
    const [reply, capture, recapture] = line.slice(ply + 1);
    const isMover = ply % 2 === 0;
    const profits = isMover ? result >= 0 && !isMistake(situation) : result <= 0;
    // In a draw, the other side may have walked into the blow, unless checks left it no choice.
    const isForced = line.slice(1, ply).every(({ before }) => before.turn === step.before.turn || before.isCheck());
    if (!profits || (result === 0 && !isForced) || !reply || !capture?.move.captured) continue;
    // Deep in a line, the way in which a pawn falls is a detail.
    if (capture.move.captured === "pawn" && ply > MOST_DRAWN_PLIES) continue;
    const lost = materialGain(reply.move) + (recapture?.move.captured ? materialGain(recapture.move) : 0);
    const pattern = materialGain(capture.move) > lost ? patternOf({ step, reply, capture }) : undefined;
    // A blow that another reply would parry wins nothing.
    if (!pattern || legalMoves(step.after).some((defence) => isSafe(step.after, defence))) continue;
    const isInevitable = hasNoChoice(step.after.turn, line.slice(situation.tried ? 1 : 0, ply));
    const lead = isInevitable ? "The point" : ply < FAR_PLIES ? "One point" : "One possible finish";
    const text = `${lead} is ${writeLine([step])}, which ${pattern.text}.`;
    if (ply >= MOST_DRAWN_PLIES) return { name, text, squares: [], arrows: [] };
    const moves = line.slice(0, ply + 1).map(({ move }, index) => arrow((ply - index) % 2 === 0 ? "G" : "R", move));
    const aims = pattern.targets.map((to) => arrow("Y", { from: step.move.to, to }));
    return { name, text, squares: pattern.targets, arrows: [...moves, ...aims] };
  }
  return undefined;
}
