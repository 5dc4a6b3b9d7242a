/** Calls the service's HTTP API, and turns every way in which a call can fail into a Failure. */
import type { ExerciseAnswer } from "../../lib/api/exercise/answer.ts";
import type { ExerciseParameters } from "../../lib/api/exercise/operation.ts";
import type { ExplainAnswer } from "../../lib/api/explain/answer.ts";
import type { MapAnswer } from "../../lib/api/map/answer.ts";
import type { NextMoveAnswer } from "../../lib/api/next-move/answer.ts";
import type { NextMoveParameters } from "../../lib/api/next-move/operation.ts";
import type { PlayAnswer } from "../../lib/api/play/answer.ts";
import type { PlayParameters } from "../../lib/api/play/operation.ts";
import type { ReviewAnswer } from "../../lib/api/review/answer.ts";
import type { ReviewParameters } from "../../lib/api/review/operation.ts";
import type { ProblemAnswer } from "../../lib/http/response.ts";
import { counted } from "../../lib/wording.ts";
import type { Line } from "../chess/line.ts";
import { Failure, retryable } from "../failure.ts";

/** The service gives itself five seconds, and may have to start first. */
const TIMEOUT_MS = 15_000;

export const TABLEBASE_DOWN = "The online tables are not answering.";

/** Routes are relative, because the service may stand behind a path prefix. */
async function post(route: string, parameters: object, signal: AbortSignal): Promise<Blob> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const lost = (): never => {
    throw retryable(timeout.aborted ? "Lucena took too long to answer." : "Lucena cannot be reached. Are you online?");
  };
  const response = await fetch(route, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(parameters),
    signal: AbortSignal.any([signal, timeout]),
  }).catch(lost);
  const body = await response.blob().catch(lost);
  if (response.ok) return body;
  throw failureOf(response, (await parse<Partial<ProblemAnswer>>(body)) ?? {});
}

function failureOf({ status, headers }: Response, { code, detail, parameter }: Partial<ProblemAnswer>): Failure {
  const seconds = Math.ceil(Number(headers.get("retry-after")));
  if (status === 429) {
    const wait = seconds > 90 ? counted(Math.ceil(seconds / 60), "minute") : counted(seconds, "second");
    return retryable(`Lucena is busy. Give it ${seconds > 0 ? wait : "a moment"}.`, code, seconds || 1);
  }
  if (status === 401 || status === 403) return retryable("Lucena did not let you in. You may have to sign in again.");
  if (code === "tablebase-unavailable") return retryable(TABLEBASE_DOWN, code, seconds);
  if (code && detail && [400, 413, 422].includes(status)) return new Failure(detail, { code, parameter });
  return retryable("Something went wrong on Lucena's side.", code);
}

function parse<Answer>(body: Blob): Promise<Answer | undefined> {
  return new Response(body).json().catch(() => undefined);
}

type Call<Parameters, Answer> = (parameters: Parameters, signal: AbortSignal) => Promise<Answer>;

/** A call whose signal has aborted never gives an answer, so a late one cannot overwrite newer state. */
function jsonCall<Parameters extends object, Answer>(route: string, field = "fen"): Call<Parameters, Answer> {
  return async (parameters, signal) => {
    const answer = await parse<Answer>(await post(route, parameters, signal));
    signal.throwIfAborted();
    if (!answer || !Object.hasOwn(answer, field))
      throw retryable("The answer did not come from Lucena. You may have to sign in to your network.");
    return answer;
  };
}

export const play = jsonCall<PlayParameters, PlayAnswer>("play");
export const nextMove = jsonCall<NextMoveParameters, NextMoveAnswer>("next-move");
export const pieceMap = jsonCall<{ fen: string; piece: string }, MapAnswer>("map");
export const explain = jsonCall<Line & { try?: string }, ExplainAnswer>("explain");
export const exercise = jsonCall<ExerciseParameters, ExerciseAnswer>("exercise");
export const review = jsonCall<ReviewParameters, ReviewAnswer>("review", "endings");
export const renderSvg: Call<object, string> = async (parameters, signal) =>
  (await post("render", { ...parameters, format: "svg" }, signal)).text();
export const renderPng: Call<object, Blob> = (parameters, signal) =>
  post("render", { ...parameters, format: "png" }, signal);
