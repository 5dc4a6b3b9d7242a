/** Underpromotion: the line promotes to a lesser piece where a queen would give a worse result. */
import { after, legalMoves } from "../../../chess/moves.ts";
import { arrow, type Idea, isMistake, MOST_DRAWN_PLIES, type Situation, type Step, type Tables } from "../idea.ts";
import { writeLine } from "../phrases.ts";

export async function underpromotion(situation: Situation): Promise<Idea | undefined> {
  const { line, tables } = situation;
  for (const [ply, step] of line.entries()) {
    const { promotion, to } = step.move;
    if (!promotion || promotion === "queen" || (ply === 0 && isMistake(situation))) continue;
    const flaw = await flawOfQueen(step, tables);
    const isNear = ply < MOST_DRAWN_PLIES;
    if (!flaw || !(isNear || flaw.includes("trick") || (await isForced(step, tables)))) continue;
    const text = `With ${writeLine([step])} the pawn becomes a ${promotion}, because a queen would ${flaw}.`;
    return { name: "underpromotion", text, squares: isNear ? [to] : [], arrows: isNear ? [arrow("G", step.move)] : [] };
  }
  return undefined;
}

/** Whether every move that keeps the result is a promotion. Otherwise one that comes late in a line is a detail. */
async function isForced({ before }: Step, tables: Tables): Promise<boolean> {
  const moves = await tables.moves(before);
  return moves.every(({ move, result }) => move.promotion || result !== moves[0]?.result);
}

/** What is wrong with promoting to a queen instead, if anything is. */
async function flawOfQueen(step: Step, tables: Tables): Promise<string | undefined> {
  const queened = after(step.before, { ...step.move, promotion: "queen" });
  const [withQueen, asPlayed] = [await tables.result(queened), await tables.result(step.after)];
  if (withQueen === undefined || asPlayed === undefined || withQueen <= asPlayed) return undefined;
  if (withQueen === 1) return "lose";
  if (queened.isStalemate()) return "give stalemate";
  const trick = (await tables.moves(queened)).find(({ move, result }) => {
    const offered = after(queened, move);
    return result === 0 && legalMoves(offered).some((reply) => reply.captured && after(offered, reply).isStalemate());
  });
  return trick ? `allow the stalemate trick ${trick.san}` : "only draw";
}
