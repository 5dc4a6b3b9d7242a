/** Spreads the batches of a review over all cores, and hands on their results in the order of the file. */
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { DIST } from "../../lib/assets.ts";
import { readSettings, readTablebaseUrl } from "../../lib/settings.ts";
import type { Batch, BatchResult, BatchReviewer, ReviewSettings } from "./batch.ts";

/** The main thread reads for all the others, and cannot keep more of them busy. */
const MOST_WORKERS = 15;
/** A file with fewer games is reviewed before a worker could help. */
const GAMES_BEFORE_WORKERS = 1000;
/** A worker is sent this many games ahead, so that it does not run dry while the main thread reviews some itself. */
const GAMES_AHEAD = 1000;
/** No more games than this for each thread wait for their turn to be printed, which keeps memory flat. */
const GAMES_IN_FLIGHT = 3000;

export class ReviewThreads {
  /** The server is asked for one position at a time, so more threads would only wait for it. */
  private readonly asksServer = readTablebaseUrl(readSettings().tablebaseUrl) !== "off";
  private readonly workers = this.asksServer ? 0 : Math.min(availableParallelism() - 1, MOST_WORKERS);
  private pool: Piscina<Batch, BatchResult> | undefined;
  private gamesAtWorkers = 0;
  private gamesInFlight = 0;
  /** For each batch in flight, the oldest first: a promise that it and all earlier ones have been handed on. */
  private readonly turns: Promise<void>[] = [];

  constructor(
    private readonly settings: ReviewSettings,
    private readonly reviewHere: BatchReviewer,
    private readonly onResult: (result: BatchResult, batch: Batch) => Promise<void>,
  ) {}

  /** Resolves when there is room for another batch. */
  async add(batch: Batch, gamesRead: number): Promise<void> {
    if (this.workers > 0 && gamesRead > GAMES_BEFORE_WORKERS) this.pool ??= await this.startPool();
    if (batch.games.length === 0) return;
    if (this.pool && this.gamesAtWorkers < GAMES_AHEAD * this.workers) this.inTurn(batch, this.send(this.pool, batch));
    else if (!this.asksServer) this.inTurn(batch, await this.reviewHere(batch));
    else {
      // A game may take minutes, so each is handed on as soon as it is done.
      for (const game of batch.games) {
        const single = { ...batch, games: [game] };
        await this.onResult(await this.reviewHere(single), single);
      }
    }
    while (this.gamesInFlight > GAMES_IN_FLIGHT * (this.workers + 1)) await this.turns[0];
  }

  /** Resolves when every batch so far has been handed on. */
  async drain(): Promise<void> {
    await this.turns.at(-1);
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private inTurn(batch: Batch, result: BatchResult | Promise<BatchResult>): void {
    this.gamesInFlight += batch.games.length;
    const turn = Promise.all([result, this.turns.at(-1)]).then(async ([done]) => {
      await this.onResult(done, batch);
      this.gamesInFlight -= batch.games.length;
      this.turns.shift();
    });
    // A failure is passed down the turns, and is thrown by `add` or `drain`.
    turn.catch(() => {});
    this.turns.push(turn);
  }

  private async send(pool: Piscina<Batch, BatchResult>, batch: Batch): Promise<BatchResult> {
    // Finding a game's tokens again is quicker than copying them to another thread.
    for (const { pgn } of batch.games) pgn.tokens = undefined;
    this.gamesAtWorkers += batch.games.length;
    const result = await pool.run(batch);
    this.gamesAtWorkers -= batch.games.length;
    return result;
  }

  private async startPool(): Promise<Piscina<Batch, BatchResult>> {
    const { Piscina } = await import("piscina");
    return new Piscina({
      filename: new URL("cli/review-worker.mjs", DIST).href,
      workerData: this.settings,
      minThreads: this.workers,
      maxThreads: this.workers,
      // The batches go out at once, because the main thread may be busy when a worker is ready for the next.
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
      atomics: "disabled",
      recordTiming: false,
    });
  }
}
