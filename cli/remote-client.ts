/** Runs operations at a deployed service, for `--url`. It waits and tries again when the service is throttling. */
import { DelegateBackoff, handleWhen, type IRetryBackoffContext, retry } from "cockatiel";
import type { Reply } from "../lib/api/operation.ts";
import type { ProblemAnswer } from "../lib/http/response.ts";
import { Problem, quote, STATUS_BY_CODE } from "../lib/problem.ts";
import { isHttpUrl } from "../lib/settings.ts";
import { EXIT, Failure, reasonOf } from "./failure.ts";

const TIMEOUT_MS = 30_000;
/** If the service asks for a longer wait, the user is told and can decide. */
const LONGEST_WAIT_MS = 10_000;

/** A 429 that is worth waiting out. `failure` is what the user gets if it lasts. */
class Throttled extends Error {
  constructor(
    readonly failure: Error,
    readonly waitMs: number,
  ) {
    super(failure.message);
  }
}

/** Waits 1, 2 and then 4 seconds, or longer where `Retry-After` says so. */
const whenThrottled = retry(
  handleWhen((error) => error instanceof Throttled),
  {
    maxAttempts: 3,
    backoff: new DelegateBackoff(({ attempt, result }: IRetryBackoffContext<unknown>) =>
      Math.max(500 * 2 ** attempt, (result as { error: Throttled }).error.waitMs),
    ),
  },
);

export function remoteCaller(url: string): (route: string, parameters: object) => Promise<Reply["body"]> {
  if (!isHttpUrl(url)) throw new Failure(`--url must be an http(s) URL, not ${quote(url)}.`);
  return (route, parameters) =>
    whenThrottled
      .execute(() => post(url, route, parameters))
      .catch((error: Error) => {
        if (error instanceof Throttled) throw error.failure;
        if (error instanceof Problem || error instanceof Failure) throw error;
        throw new Failure(`${url} did not answer: ${reasonOf(error)}`, EXIT.unavailable);
      });
}

async function post(url: string, route: string, parameters: object): Promise<Reply["body"]> {
  const response = await fetch(`${url.replace(/\/+$/, "")}/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(parameters),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const type = response.headers.get("content-type") ?? "";
  if (response.ok && type.startsWith("application/json")) return response.json();
  if (response.ok) return type.startsWith("image/") ? new Uint8Array(await response.arrayBuffer()) : response.text();

  const retryAfter = Number(response.headers.get("retry-after")) || undefined;
  const text = await response.text();
  const problem: ProblemAnswer | undefined = type.startsWith("application/problem+json") ? JSON.parse(text) : undefined;
  const failure =
    problem && problem.code in STATUS_BY_CODE
      ? new Problem(problem.code, problem.detail, { parameter: problem.parameter, retryAfter })
      : new Failure(`${url} answered with status ${response.status}.`, EXIT.unavailable);
  const waitMs = (retryAfter ?? 0) * 1000;
  throw response.status === 429 && waitMs <= LONGEST_WAIT_MS ? new Throttled(failure, waitMs) : failure;
}
