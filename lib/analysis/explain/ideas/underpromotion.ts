/** Underpromotion: the line promotes to a lesser piece where a queen would give a worse result. */
import { after, legalMoves } from "../../../chess/moves.ts";
import { arrow, type Idea, isMistake, type Situation, type Step, type Tables } from "../idea.ts";
import { writeLine } from "../phrases.ts";

export async function underpromotion(situation: Situation): Promise<Idea | undefined> {
  for (const step of situation.line.slice(isMistake(situation) ? 1 : 0)) {
    const { promotion, to } = step.move;
    if (!promotion || promotion === "queen") continue;
    const flaw = await flawOfQueen(step, situation.tables);
    if (!flaw) continue;
    const text = `The point is ${writeLine([step])}: the pawn becomes a ${promotion}, because a queen would ${flaw}.`;
    return { name: "underpromotion", text, squares: [to], arrows: [arrow("G", step.move)] };
  }
  return undefined;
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
