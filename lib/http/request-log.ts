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
  rules: "AnswersFromRules",
  embedded: "AnswersFromEmbedded",
  syzygy: "AnswersFromSyzygy",
  cache: "AnswersFromCache",
  upstream: "AnswersFromUpstream",
  engine: "AnswersFromEngine",
};

/** CloudWatch takes this many values of one metric in a line. */
const MOST_VALUES = 100;

/**
 * One JSON line for each warning, and one for a request that has anything to measure. That line is in
 * CloudWatch's embedded metric format, so metrics need no SDK and no call of their own.
 */
export class RequestLog implements Observer {
  private readonly measures = new Map<Metric, number[]>();

  constructor(
    private readonly requestId: string,
    private readonly metricsService: string | undefined,
  ) {}

  warn(message: string, cause: unknown): void {
    this.write("warn", { message, cause: String(cause) });
  }

  error(cause: unknown): void {
    this.write("error", { message: "A request failed", cause: cause instanceof Error ? cause.stack : String(cause) });
  }

  record(metric: Metric, value: number): void {
    const values = this.measures.get(metric);
    if (values) values.push(value);
    else this.measures.set(metric, [value]);
  }

  finish(path: string, status: number): void {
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
    this.write("info", fields);
  }

  /** Not to `console`: Lambda puts a prefix on its lines, and they would no longer be JSON. */
  private write(level: string, fields: object): void {
    process.stdout.write(`${JSON.stringify({ level, requestId: this.requestId, ...fields })}\n`);
  }
}
