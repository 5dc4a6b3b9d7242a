import type { Metric, Observer } from "../analysis/observer.ts";

export const METRICS_NAMESPACE = "Lucena";
export const METRICS_DIMENSION = "Service";

/** Their names in CloudWatch. */
export const METRICS: Record<Metric, string> = {
  upstreamLatency: "UpstreamLatency",
  upstreamFailures: "UpstreamFailures",
  upstreamRateLimits: "Upstream429s",
  refusals: "Refusals",
  cacheFailures: "CacheFailures",
  overBudget: "OverBudget",
  overShare: "OverShare",
  spending: "MicrodollarsSpent",
  rules: "AnswersFromRules",
  embedded: "AnswersFromEmbedded",
  solved: "AnswersFromSolved",
  syzygy: "AnswersFromSyzygy",
  cache: "AnswersFromCache",
  upstream: "AnswersFromUpstream",
  engine: "AnswersFromEngine",
};

/** CloudWatch takes this many values of one metric in a line. */
const MOST_VALUES = 100;

/** What one request may log in errors and warnings. */
export const MOST_TROUBLE_BYTES = 1200;
const CLIPPED_LENGTHS = [900, 400, 160, 80];

interface Trouble {
  readonly level: "error" | "warn";
  readonly message: string;
  /** The first. */
  readonly cause: string;
  count: number;
}

/**
 * One JSON line for each kind of warning, and one for a request that has anything to measure. That line is in
 * CloudWatch's embedded metric format, so metrics need no SDK and no call of their own.
 */
export class RequestLog implements Observer {
  private readonly measures = new Map<Metric, number[]>();
  private readonly troubles: Trouble[] = [];

  constructor(
    private readonly requestId: string,
    private readonly metricsService: string | undefined,
  ) {}

  warn(message: string, cause: unknown): void {
    const earlier = this.troubles.find((trouble) => trouble.message === message);
    if (earlier) earlier.count++;
    else this.troubles.push({ level: "warn", message, cause: String(cause), count: 1 });
  }

  error(cause: unknown): void {
    const stack = String(cause instanceof Error ? cause.stack : cause);
    this.troubles.unshift({ level: "error", message: "A request failed", cause: stack, count: 1 });
  }

  record(metric: Metric, value: number): void {
    const values = this.measures.get(metric);
    if (values) values.push(value);
    else this.measures.set(metric, [value]);
  }

  finish(path: string, status: number): void {
    this.writeTroubles();
    if (this.measures.size === 0) return;
    const fields: Record<string, unknown> = { path, status };
    const metrics = [...this.measures].map(([metric, values]) => {
      const timed = metric === "upstreamLatency";
      fields[METRICS[metric]] = timed ? values.slice(0, MOST_VALUES) : values.reduce((sum, value) => sum + value);
      return { Name: METRICS[metric], Unit: timed ? "Milliseconds" : "Count" };
    });
    if (this.metricsService !== undefined) {
      const directive = { Namespace: METRICS_NAMESPACE, Dimensions: [[METRICS_DIMENSION]], Metrics: metrics };
      fields[METRICS_DIMENSION] = this.metricsService;
      fields._aws = { Timestamp: Date.now(), CloudWatchMetrics: [directive] };
    }
    write(this.line({ level: "info", ...fields }));
  }

  /** As many as there is room for. Each says how many kinds follow it, so that a missing one shows. */
  private writeTroubles(): void {
    let room = MOST_TROUBLE_BYTES;
    for (const [index, trouble] of this.troubles.entries()) {
      const more = this.troubles.length - index - 1 || undefined;
      const clipped = (length: number) =>
        this.line({
          ...trouble,
          message: trouble.message.slice(0, length),
          cause: trouble.cause.slice(0, length),
          more,
        });
      const line = CLIPPED_LENGTHS.map(clipped).find((text) => Buffer.byteLength(text) <= room);
      if (!line) return;
      room -= Buffer.byteLength(line);
      write(line);
    }
  }

  private line({ level, ...fields }: Record<string, unknown>): string {
    return `${JSON.stringify({ level, requestId: this.requestId, ...fields })}\n`;
  }
}

/** Not to `console`: Lambda puts a prefix on its lines, and they would no longer be JSON. */
function write(line: string): void {
  process.stdout.write(line);
}
