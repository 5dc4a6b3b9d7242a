import { setTimeout as sleep } from "node:timers/promises";
import type { ProblemAnswer } from "../lib/http/response.ts";
import { Problem, quote, STATUS_BY_CODE } from "../lib/problem.ts";
import { isHttpUrl } from "../lib/settings.ts";
import type { Client } from "./client.ts";
import { EXIT, Failure, reasonOf } from "./failure.ts";

const TIMEOUT_MS = 30_000;
const PAUSES_WHEN_THROTTLED_MS = [1000, 2000, 4000];
/** A longer wait is reported, and left to the user. */
const LONGEST_PAUSE_MS = 10_000;

export function remoteClient(url: string): Client {
  if (!isHttpUrl(url)) throw new Failure(`--url must be an http(s) URL, not ${quote(url)}.`);
  const post = (command: string, body: string) =>
    fetch(`${url.replace(/\/+$/, "")}/${command}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });

  return {
    async ask(command, parameters) {
      const body = JSON.stringify(parameters);
      try {
        let response = await post(command, body);
        for (const pause of PAUSES_WHEN_THROTTLED_MS) {
          const askedMs = Number(response.headers.get("retry-after")) * 1000 || 0;
          if (response.status !== 429 || askedMs > LONGEST_PAUSE_MS) break;
          await Promise.all([response.body?.cancel(), sleep(Math.max(pause, askedMs))]);
          response = await post(command, body);
        }
        return await readReply(response, url);
      } catch (error) {
        if (error instanceof Problem || error instanceof Failure) throw error;
        throw new Failure(`${url} did not answer: ${reasonOf(error as Error)}`, EXIT.unavailable);
      }
    },
  };
}

async function readReply(response: Response, url: string): Promise<object | string | Uint8Array> {
  const type = response.headers.get("content-type") ?? "";
  if (response.ok && type.startsWith("application/json")) return response.json();
  if (response.ok) return type.startsWith("image/") ? new Uint8Array(await response.arrayBuffer()) : response.text();
  const problem = type.startsWith("application/problem+json") ? ((await response.json()) as ProblemAnswer) : undefined;
  if (!problem || !(problem.code in STATUS_BY_CODE))
    throw new Failure(`${url} answered with status ${response.status}.`, EXIT.unavailable);
  throw new Problem(problem.code, problem.detail, {
    parameter: problem.parameter,
    retryAfter: Number(response.headers.get("retry-after")) || undefined,
  });
}
