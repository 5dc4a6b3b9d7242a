/** Perpetual check: the weaker side holds the draw by checks that never run out. */
import type { Chess } from "chessops/chess";
import { opposite } from "chessops/util";
import { setupOf, writeEpd } from "../../../chess/fen.ts";
import { after, legalMoves } from "../../../chess/moves.ts";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { armyLead, isDirectCheck } from "../../tactics.ts";
import { arrow, type Idea, isMistake, type Situation, type Tables } from "../idea.ts";
import { writeLine } from "../phrases.ts";

/** The proof gives up after looking at this many positions. */
const MOST_POSITIONS = 400;

export async function perpetualCheck(situation: Situation): Promise<Idea | undefined> {
  const { line, tried, result, tables } = situation;
  if ((tried ? tried.result : result) !== 0) return undefined;
  for (const [ply, step] of line.slice(0, 2).entries()) {
    const { board, turn } = step.before;
    const own = line.filter((_, index) => index >= ply && (index - ply) % 2 === 0);
    const isDefender = isMistake(situation) ? ply === 1 : armyLead(board, turn) < 0;
    if (!isDefender || own.length < 2 || !own.every((later) => later.after.isCheck() && !later.move.captured)) continue;
    if (!(await neverRunsOut(step.after, tables))) continue;
    const text =
      `From ${writeLine([step])} on, ${SIDE_NAMES[turn]} has perpetual check: ` +
      `${SIDE_NAMES[opposite(turn)]} can stop the checks only by giving stalemate or allowing a capture.`;
    return { name: "perpetual-check", text, squares: [], arrows: [arrow("G", step.move)] };
  }
  return undefined;
}

/**
 * Whether every answer to a check allows another check that holds the draw, or a capture that does. A position that
 * comes again is taken to be safe, so the search starts afresh whenever one that it relied on turns out not to be.
 */
async function neverRunsOut(checked: Chess, tables: Tables): Promise<boolean> {
  const [assumed, escapes] = [new Set<string>(), new Set<string>()];
  let budget = MOST_POSITIONS;

  async function isTrapped(position: Chess): Promise<boolean> {
    const key = writeEpd(setupOf(position));
    if (escapes.has(key) || budget < 0) return false;
    if (assumed.has(key)) return true;
    assumed.add(key);
    budget--;
    for (const reply of legalMoves(position)) {
      const next = after(position, reply);
      if (reply.captured ? next.isStalemate() : await canGoOn(next)) continue;
      escapes.add(key);
      return false;
    }
    return true;
  }

  async function canGoOn(position: Chess): Promise<boolean> {
    const forcing = legalMoves(position).filter((move) => move.captured || isDirectCheck(position, move));
    for (const move of forcing.sort((a, b) => Number(!a.captured) - Number(!b.captured))) {
      const next = after(position, move);
      if (((await tables.result(next)) ?? 1) < 1 && (move.captured || (await isTrapped(next)))) return true;
    }
    return false;
  }

  for (let known = -1; known < escapes.size; assumed.clear()) {
    known = escapes.size;
    if (!(await isTrapped(checked))) return false;
  }
  return budget >= 0;
}
