// The Lichess tablebase server as a tablebase. It is asked when the pacer allows, and every answer is cached.

import type { Chess } from "chessops/chess";
import { OutOfTime, type RequestContext } from "../../analysis/context.ts";
import {
  EMBEDDED_PIECES,
  fitsTables,
  type Mainline,
  MOST_SYZYGY_PIECES,
  type Tablebase,
  type WithSource,
} from "../../analysis/tablebase.ts";
import type { ProbeResult } from "../../analysis/value.ts";
import { legalMoves, type Move } from "../../chess/moves.ts";
import { hasChess960Rights } from "../../chess/position.ts";
import { canonicalPosition } from "../../chess/symmetry.ts";
import type { Clock } from "../../clock.ts";
import { untilAborted } from "../../clock.ts";
import { Problem } from "../../problem.ts";
import type { AnswerCache } from "../cache/answers.ts";
import {
  type AnswerRecord,
  mainlineFrom,
  mainlineId,
  mainlineRecord,
  probeId,
  probeRecord,
  probeResultFrom,
} from "../cache/records.ts";
import { askServer, NO_REPLY, type Query, UpstreamFailure } from "./client.ts";
import { type Pacer, type TurnOutcome, unavailable } from "./pacer.ts";
import { readMainline, readStandard } from "./replies.ts";

const MAX_PIECES = 8;
const REPLY_MS = 3500;
/** The server gives its 8-piece backend ten seconds, and a mainline can take as long. */
const SLOW_REPLY_MS = 11_000;

/** With castling rights and few pieces, the server knows no more than the embedded tables do. */
export function isWorthAsking(position: Chess): boolean {
  // The server's answers to Chess960's rights could be mistaken for those of standard chess.
  if (hasChess960Rights({ board: position.board, castlingRights: position.castles.castlingRights })) return false;
  const pieces = position.board.occupied.size();
  return pieces <= MAX_PIECES && (pieces > EMBEDDED_PIECES || position.castles.castlingRights.isEmpty());
}

/** One question to the server, about a canonical position. */
interface Request<Stored> {
  readonly id: string;
  readonly query: Query;
  readonly position: Chess;
  read(json: unknown): Stored;
}

interface Fetched<Stored> {
  readonly record: Stored;
  readonly source: "cache" | "upstream";
}

export class TablebaseServer implements Tablebase {
  readonly source = "upstream";
  readonly isLocal = false;
  private readonly inFlight = new Map<string, Promise<Fetched<AnswerRecord>>>();

  constructor(
    private readonly url: string,
    private readonly pacer: Pacer,
    private readonly answers: AnswerCache,
    private readonly clock: Clock,
  ) {}

  async probeMoves(original: Chess, moves: readonly Move[], context: RequestContext): Promise<WithSource<ProbeResult>> {
    if (!isWorthAsking(original)) return undefined;
    const canonical = canonicalPosition(original);
    const position = canonical.position();
    const read = (json: unknown) => {
      const legal = legalMoves(position);
      return probeRecord(
        readStandard(json, position, legal),
        legal.map(({ uci }) => uci),
      );
    };
    const { record, source } = await this.fetch({ id: probeId(canonical), query: "standard", position, read }, context);
    return { ...probeResultFrom(record, canonical, original, moves), source };
  }

  async mainline(original: Chess, context: RequestContext): Promise<WithSource<Mainline>> {
    if (!fitsTables(original, MOST_SYZYGY_PIECES)) return undefined;
    const canonical = canonicalPosition(original);
    const position = canonical.position();
    const read = (json: unknown) => mainlineRecord(readMainline(json, position));
    const { record, source } = await this.fetch(
      { id: mainlineId(canonical), query: "mainline", position, read },
      context,
    );
    const line = mainlineFrom(record, canonical, original);
    return line && { ...line, source };
  }

  /** Callers who want the same thing share one request. */
  private async fetch<Stored extends AnswerRecord>(
    request: Request<Stored>,
    context: RequestContext,
  ): Promise<Fetched<Stored>> {
    const { id } = request;
    const record = this.answers.fromMemory<Stored>(id);
    if (record !== undefined) return { record, source: "cache" };
    if (this.url === "off") {
      throw new Problem("not-covered", "No local table covers this position, and the tablebase server is turned off.");
    }
    const fetching =
      this.inFlight.get(id) ?? this.fetchInTurn(request, context).finally(() => this.inFlight.delete(id));
    this.inFlight.set(id, fetching);
    const shared = fetching as Promise<Fetched<Stored>>;
    // A cancelled caller only stops waiting, because others may want the same answer.
    return context.signal ? untilAborted(context.signal, shared, () => new OutOfTime("the tablebase server")) : shared;
  }

  private async fetchInTurn<Stored extends AnswerRecord>(
    request: Request<Stored>,
    context: RequestContext,
  ): Promise<Fetched<Stored>> {
    const { id, query, position } = request;
    const { observer } = context;
    const slow = query === "mainline" || position.board.occupied.size() > MOST_SYZYGY_PIECES;
    const replyMs = () => (slow ? Math.min(SLOW_REPLY_MS, REPLY_MS + Math.max(context.timeLeft(), 0)) : REPLY_MS);
    const turn = await this.pacer.takeTurn({ query, replyMs: replyMs() }, context).catch((refusal: unknown) => {
      observer.record("refusals", 1);
      throw refusal;
    });
    const timeoutMs = Math.ceil(replyMs());
    let outcome: TurnOutcome = "unused";
    try {
      const cachedMeanwhile = turn.leased ? await this.answers.get<Stored>(id, observer, true) : undefined;
      if (cachedMeanwhile !== undefined) return { record: cachedMeanwhile, source: "cache" };
      outcome = "answered";
      const nowMs = this.clock.now();
      const json = await askServer(this.url, query, position, { nowMs, timeoutMs }).finally(() =>
        observer.record("upstreamLatency", this.clock.now() - nowMs),
      );
      const record = request.read(json);
      await this.answers.set(id, record, observer);
      return { record, source: "upstream" };
    } catch (error) {
      if (!(error instanceof UpstreamFailure)) throw error;
      // One slow position says nothing about the server's health, so nobody else has to pause for it.
      if (slow && error.message === NO_REPLY) {
        throw timeoutMs < SLOW_REPLY_MS ? new OutOfTime("the tablebase server") : unavailable(NO_REPLY, error.pauseMs);
      }
      outcome = error;
      observer.warn("The tablebase server failed", error.message);
      observer.record("upstreamFailures", 1);
      if (error.rateLimited) observer.record("upstreamRateLimits", 1);
      throw unavailable(error.message, error.pauseMs);
    } finally {
      await turn.end(outcome);
    }
  }
}
