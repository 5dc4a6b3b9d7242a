// Writes a request's log: one JSON line for each kind of warning, and one line of metrics. That line is in
// CloudWatch's embedded metric format, so metrics need no SDK and no call of their own.

import type { Metric, Observer } from "../analysis/observer.ts";

export const METRICS_NAMESPACE = "Lucena";
export const METRICS_DIMENSION = "Service";

/** The metrics' names in CloudWatch. */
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
const MAX_VALUES = 100;

/** What one request may log in errors and warnings. */
export const MAX_WARNING_BYTES = 1200;
const CLIPPED_LENGTHS = [900, 400, 160, 80];

interface Warning {
  readonly level: "error" | "warn";
  readonly message: string;
  /** The cause of the first warning with this message. */
  readonly cause: string;
  count: number;
}

export class RequestLog implements Observer {
  private readonly measures = new Map<Metric, number[]>();
  private readonly warnings: Warning[] = [];

  constructor(
    private readonly requestId: string,
    private readonly metricsService: string | undefined,
  ) {}

  warn(message: string, cause: unknown): void {
    const earlier = this.warnings.find((warning) => warning.message === message);
    if (earlier) earlier.count++;
    else this.warnings.push({ level: "warn", message, cause: String(cause), count: 1 });
  }

  error(cause: unknown): void {
    const stack = String(cause instanceof Error ? cause.stack : cause);
    this.warnings.unshift({ level: "error", message: "A request failed", cause: stack, count: 1 });
  }

  record(metric: Metric, value: number): void {
    const values = this.measures.get(metric);
    if (values) values.push(value);
    else this.measures.set(metric, [value]);
  }

  finish(path: string, status: number): void {
    this.writeWarnings();
    if (this.measures.size === 0) return;
    const fields: Record<string, unknown> = { path, status };
    const metrics = [...this.measures].map(([metric, values]) => {
      const timed = metric === "upstreamLatency";
      fields[METRICS[metric]] = timed ? values.slice(0, MAX_VALUES) : values.reduce((sum, value) => sum + value);
      return { Name: METRICS[metric], Unit: timed ? "Milliseconds" : "Count" };
    });
    if (this.metricsService !== undefined) {
      const directive = { Namespace: METRICS_NAMESPACE, Dimensions: [[METRICS_DIMENSION]], Metrics: metrics };
      fields[METRICS_DIMENSION] = this.metricsService;
      fields._aws = { Timestamp: Date.now(), CloudWatchMetrics: [directive] };
    }
    write(this.line({ level: "info", ...fields }));
  }

  /** Writes as many warnings as fit. Each says how many follow it, so a reader can tell when some are missing. */
  private writeWarnings(): void {
    let room = MAX_WARNING_BYTES;
    for (const [index, warning] of this.warnings.entries()) {
      const more = this.warnings.length - index - 1 || undefined;
      const clipped = (length: number) =>
        this.line({
          ...warning,
          message: warning.message.slice(0, length),
          cause: warning.cause.slice(0, length),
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

/** Lambda puts a prefix on what `console` prints, which would spoil the JSON. */
function write(line: string): void {
  process.stdout.write(line);
}
