import type { ExerciseAnswer } from "../lib/api/exercise/answer.ts";
import type { ExerciseParameters } from "../lib/api/exercise/operation.ts";
import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import type { NextMoveParameters } from "../lib/api/next-move/operation.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import type { PlayParameters } from "../lib/api/play/operation.ts";
import type { ProblemAnswer } from "../lib/http/response.ts";
import { Failure } from "./failure.ts";
import { counted } from "./rules.ts";

/** A start and the moves from it, as the service takes them. It may have more fields, so it is always copied whole. */
export type Line = PlayAnswer["next"];
export type Verdicts = NextMoveAnswer;
export type Category = Verdicts["category"];
export type Review = Pick<NonNullable<PlayAnswer["review"]>, "grade" | "better" | "before" | "after"> & {
  only?: boolean | null;
};
export type Omission = NonNullable<PlayAnswer["unreviewed"]>[number]["reason"];

/** The service gives itself five seconds, and may have to start first. */
const PATIENCE_MS = 15_000;

const passing = (message: string, code?: Failure["code"]): Failure => new Failure(message, { code, passing: true });

/** Routes are relative: the service may stand behind a path prefix. Once `signal` aborts, no answer is given. */
async function post(route: string, parameters: object, signal: AbortSignal): Promise<Blob> {
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  const lost = (): never => {
    throw passing(timeout.aborted ? "Lucena took too long to answer." : "Lucena cannot be reached. Are you online?");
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
  if (status === 429) {
    const seconds = Math.ceil(Number(headers.get("retry-after")));
    const wait = seconds > 90 ? counted(Math.ceil(seconds / 60), "minute") : counted(seconds, "second");
    return passing(`Lucena is busy. Give it ${seconds > 0 ? wait : "a moment"}.`, code);
  }
  if (status === 401 || status === 403) return passing("Lucena did not let you in. You may have to sign in again.");
  if (code === "tablebase-unavailable") return passing("The online tables are not answering.", code);
  if (code && detail && [400, 413, 422].includes(status)) return new Failure(detail, { code, parameter });
  return passing("Something went wrong on Lucena's side.", code);
}

function parse<Answer>(body: Blob): Promise<Answer | undefined> {
  return new Response(body).json().catch(() => undefined);
}

function asking<Parameters extends object, Answer extends { fen: string }>(route: string) {
  return async (parameters: Parameters, signal: AbortSignal): Promise<Answer> => {
    const answer = await parse<Answer>(await post(route, parameters, signal));
    signal.throwIfAborted();
    if (!answer?.fen) throw passing("The answer did not come from Lucena. You may have to sign in to your network.");
    return answer;
  };
}

export const play = asking<PlayParameters, PlayAnswer>("play");
export const nextMove = asking<NextMoveParameters, Verdicts>("next-move");
export const exercise = asking<ExerciseParameters, ExerciseAnswer>("exercise");
export const picture = (parameters: object, signal: AbortSignal): Promise<Blob> =>
  post("render", { ...parameters, format: "png" }, signal);
