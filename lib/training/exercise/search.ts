import type { Chess } from "chessops/chess";
import { COLORS } from "chessops/types";
import { type RequestContext, throwIfLate } from "../../analysis/context.ts";
import { findValue, isTemporary, lookUp } from "../../analysis/lookup.ts";
import { type Ranking, rankMoves } from "../../analysis/ranking.ts";
import type { Tablebase } from "../../analysis/tablebase.ts";
import { capturesIn } from "../../analysis/tactics.ts";
import { legalMoves } from "../../chess/moves.ts";
import { Dice } from "./dice.ts";
import { FOOTHOLDS } from "./footholds.ts";
import { type Merit, meritOf } from "./merit.ts";
import { Placer } from "./placement.ts";
import { noTable, type Task } from "./task.ts";

export interface Candidate extends Merit {
  readonly position: Chess;
  readonly ranking: Ranking;
}

// The search is bounded by counts. A clock would make its result depend on the machine.
const USUAL_TRIES = 1000;
/** What a search adds while it has nothing, or a hard exercise's single solution is missing. */
const MORE_TRIES = { fromFoothold: 300, without: 15_000 };
/** The longer the search has run, the more flaws it accepts. */
const TRIES_PER_FLAW = 120;
/** A walk that has not improved for this many tries starts afresh. */
const PATIENCE = 60;

/** Walks from random positions towards better exercises, one piece at a time. */
export async function findPosition(
  task: Task,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Candidate | undefined> {
  const dice = new Dice(task.seed, task.ending, task.goal, task.difficulty);
  const placer = new Placer(task.ending, dice.pick(COLORS), dice);
  let best: Candidate | undefined;

  async function walk(start: () => Chess | undefined, goesOn: (tries: number) => boolean): Promise<void> {
    let current: Candidate | undefined;
    for (let tries = 0, improvedAt = 0; goesOn(tries); tries++) {
      throwIfLate(context, "the tables");
      if (tries - improvedAt > PATIENCE) current = undefined;
      const position = current ? placer.nudge(current.position) : start();
      const candidate = position && (await examine(position, task, tablebases, context));
      if (!candidate) continue;
      if (!current || candidate.distance < current.distance) improvedAt = tries;
      if (!current || candidate.distance <= current.distance) current = candidate;
      if (candidate.flaws <= (best?.flaws ?? Number.MAX_VALUE)) best = candidate;
    }
  }

  const scatter = () => placer.scatter();
  const isLacking = () => !best || (task.difficulty === "hard" && best.solutions > 1);
  await walk(scatter, (tries) => tries < USUAL_TRIES && (!best || tries < best.flaws * TRIES_PER_FLAW));
  if (!isLacking()) return best;
  const foothold = FOOTHOLDS[task.ending]?.[task.goal];
  if (foothold)
    await walk(
      () => placer.mirror(foothold),
      (tries) => tries < MORE_TRIES.fromFoothold,
    );
  else await walk(scatter, (tries) => tries < MORE_TRIES.without && isLacking());
  return best;
}

async function examine(
  position: Chess,
  task: Task,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Candidate | undefined> {
  if (capturesIn(position).length > 0) return undefined;
  const known = await findValue(position, tablebases, context);
  if (known && known.value.outcome !== task.goal) return undefined;
  const moves = legalMoves(position);
  const { probed, problem } = await lookUp(position, moves, tablebases, context);
  if (problem) throw isTemporary(problem) ? problem : noTable(task.ending);
  const ranking = rankMoves(moves, probed, 0);
  const merit = meritOf(position, ranking, task);
  return merit && { position, ranking, ...merit };
}
