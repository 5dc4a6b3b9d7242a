/**
 * Searches for an exercise's position by hill climbing: it starts from a random position, moves one piece at a time,
 * and keeps each change that is no worse. It counts tries and not time, so its result is the same on any machine.
 */

import type { Chess } from "chessops/chess";
import { COLORS } from "chessops/types";
import { type RequestContext, throwIfLate } from "../../analysis/context.ts";
import { findValue, isTemporary, lookUp } from "../../analysis/lookup.ts";
import { MissingTables } from "../../analysis/missing-tables.ts";
import { type Ranking, rankMoves } from "../../analysis/ranking.ts";
import type { Tablebase } from "../../analysis/tablebase.ts";
import { capturesIn } from "../../analysis/tactics.ts";
import { legalMoves } from "../../chess/moves.ts";
import { type Rating, ratePosition } from "./difficulty.ts";
import { KingZones } from "./king-zones.ts";
import { KNOWN_POSITIONS } from "./known-positions.ts";
import { PositionGenerator } from "./position-generator.ts";
import { SeededRandom } from "./random.ts";
import type { Task } from "./task.ts";

export interface Candidate extends Rating {
  readonly position: Chess;
  readonly ranking: Ranking;
}

const USUAL_TRIES = 1000;
/** The search goes on for longer if it has found nothing, or no single solution for a hard exercise. */
const EXTRA_TRIES = { fromKnownPosition: 300, fromGameLike: 2000, fromRandom: 13_000 };
/** The search accepts one more point of penalty after every so many tries. */
const TRIES_PER_PENALTY = 120;
/** A climb that has not improved for this many tries starts again from a new position. */
const TRIES_BEFORE_RESTART = 60;

export async function findPosition(
  task: Task,
  tablebases: readonly Tablebase[],
  context: RequestContext,
): Promise<Candidate | undefined> {
  const random = new SeededRandom(task.seed, task.ending, task.goal, task.difficulty);
  const player = random.pick(COLORS);
  const generator = new PositionGenerator(task.ending, player, random);
  const zones = new KingZones(task, player, random);
  let best: Candidate | undefined;

  async function climb(
    start: () => Chess | undefined,
    goesOn: (tries: number) => boolean,
    keptIn?: KingZones,
  ): Promise<void> {
    let current: Candidate | undefined;
    for (let tries = 0, improvedAt = 0; goesOn(tries); tries++) {
      throwIfLate(context, "the tables");
      if (tries - improvedAt > TRIES_BEFORE_RESTART) current = undefined;
      const position = current ? generator.withOnePieceMoved(current.position) : start();
      if (!position || keptIn?.holdKings(position.board) === false) continue;
      const candidate = await examine(position, task, tablebases, context);
      if (!candidate) continue;
      if (!current || candidate.searchCost < current.searchCost) improvedAt = tries;
      if (!current || candidate.searchCost <= current.searchCost) current = candidate;
      if (candidate.penalty <= (best?.penalty ?? Number.MAX_VALUE)) best = candidate;
    }
  }

  const fromGameLike = () => generator.gameLikePosition(zones);
  const needsMore = () => !best || (task.difficulty === "hard" && best.solutions > 1);
  await climb(
    fromGameLike,
    (tries) => tries < USUAL_TRIES && (!best || tries < best.penalty * TRIES_PER_PENALTY),
    zones,
  );
  if (!needsMore()) return best;

  // A rare goal, or a single solution, matters more than the look of a game.
  const known = KNOWN_POSITIONS[task.ending]?.[task.goal];
  if (known) {
    await climb(
      () => generator.mirror(known),
      (tries) => tries < EXTRA_TRIES.fromKnownPosition,
    );
  } else {
    await climb(fromGameLike, (tries) => tries < EXTRA_TRIES.fromGameLike && needsMore(), zones);
    await climb(
      () => generator.randomPosition(),
      (tries) => tries < EXTRA_TRIES.fromRandom && needsMore(),
    );
  }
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
  if (problem) throw isTemporary(problem) ? problem : new MissingTables(task.ending);
  const ranking = rankMoves(moves, probed, 0);
  const rating = ratePosition(position, ranking, task);
  return rating && { position, ranking, ...rating };
}
