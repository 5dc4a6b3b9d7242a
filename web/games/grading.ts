/**
 * Has the service grade the endings of the report, batch by batch. The job belongs to no component, so it goes on while
 * another view is on show. All that it has found is in the report, so after a reload it carries on from there.
 */
import type { EndingReview } from "../../lib/api/review/answer.ts";
import { sleep, untilAborted } from "../../lib/clock.ts";
import { LIMITS } from "../../lib/limits.ts";
import { retryable } from "../failure.ts";
import { review, TABLEBASE_DOWN } from "../service/api.ts";
import { withRetries } from "../service/retry.ts";
import { fetchReason } from "../service/reviews.ts";
import { createSlice } from "../state/store.ts";
import { awaitsServer, findEndings, type PlayedEnding, type Report } from "./report.ts";
import { changeReport, myGames } from "./state.ts";

/** The most endings in one request. With the server, a request seldom finishes more than a few. */
const BATCH = { local: 100, server: 5 };
/** A default deployment takes two requests a second from all its users. */
const REQUEST_INTERVAL_MS = 1000;

/** How many seconds the service has asked the job to wait, while it waits. */
export const askedToWait = createSlice<number | undefined>(undefined);

let job: { done: Promise<void>; controller: AbortController } | undefined;

export function isUnfinished(report: Report): boolean {
  return !report.endings || nextBatch(report).length > 0;
}

/** Starts the job unless it is running, and settles when it ends. */
export function grade(): Promise<void> {
  if (job) return job.done;
  const controller = new AbortController();
  const { signal } = controller;
  const done = run(signal)
    .catch((error) => {
      if (!signal.aborted) throw error;
    })
    .finally(() => signal.aborted || stopGrading());
  job = { done, controller };
  return done;
}

export function stopGrading(): void {
  job?.controller.abort();
  job = undefined;
  askedToWait.set(undefined);
}

/** The local tables grade every ending first. The server then gets those with gaps. */
function nextBatch({ endings = [], wantsServer }: Report): PlayedEnding[] {
  let batch = endings.filter((ending) => !ending.review).slice(0, BATCH.local);
  if (batch.length === 0 && wantsServer) batch = endings.filter(awaitsServer).slice(0, BATCH.server);
  // No game is longer than this limit, so the first ending always fits, and the request stays far below its own limit.
  let plies = 0;
  return batch.filter(({ line }) => {
    plies += line.moves.length;
    return plies <= LIMITS.plies;
  });
}

async function run(signal: AbortSignal): Promise<void> {
  const { file, report } = myGames.get() ?? {};
  if (!file || !report) return;
  if (!report.endings) changeReport(await findEndings(file.games, report.player, signal));
  const current = (): Report => myGames.get()?.report ?? report;
  let fruitless = 0;
  for (let batch = nextBatch(current()); batch[0]; batch = nextBatch(current())) {
    const startedAt = performance.now();
    const server = Boolean(batch[0].review);
    const parameters = { endings: batch.map(({ line }) => line), server };
    const { endings, hasServer } = await withRetries(() => review(parameters, signal), signal, askedToWait.set);
    askedToWait.set(undefined);
    // Each request brings the server's answers for some more moves of an ending, so more tries than moves are in vain.
    fruitless = endings.length > 0 ? 0 : fruitless + 1;
    if (fruitless > batch[0].line.moves.length) throw retryable(TABLEBASE_DOWN);
    const reviews = new Map<PlayedEnding, EndingReview>();
    for (const [index, found] of endings.entries()) {
      const ending = batch[index] as PlayedEnding;
      reviews.set(ending, server ? await withReasons(found, ending, signal) : found);
    }
    const withReview = (ending: PlayedEnding): PlayedEnding => {
      const found = reviews.get(ending);
      return found ? { ...ending, review: found, askedServer: server && hasServer } : ending;
    };
    changeReport({ endings: current().endings?.map(withReview), hasServer, ...(!hasServer && { wantsServer: false }) });
    if (isUnfinished(current())) await untilAborted(signal, sleep(startedAt + REQUEST_INTERVAL_MS - performance.now()));
  }
}

/** The player's blunders that only the server knows of come without a reason, which takes one more request each. */
async function withReasons(found: EndingReview, ending: PlayedEnding, signal: AbortSignal): Promise<EndingReview> {
  const blunders = [...found.blunders];
  for (const [index, blunder] of blunders.entries()) {
    if (blunder.reason || !ending.sides.includes(blunder.side)) continue;
    const explanation = await withRetries(() => fetchReason(ending.line, blunder.ply - 1, signal), signal);
    if (explanation.reason) blunders[index] = { ...blunder, ...explanation };
  }
  return { ...found, blunders };
}
