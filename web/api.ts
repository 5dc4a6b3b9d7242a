import type { NextMoveAnswer } from "../lib/api/next-move/answer.ts";
import type { NextMoveParameters } from "../lib/api/next-move/operation.ts";
import type { PlayAnswer } from "../lib/api/play/answer.ts";
import type { PlayParameters } from "../lib/api/play/operation.ts";
import type { ProblemAnswer } from "../lib/http/response.ts";

/** A failure whose message is meant for the player. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code?: ProblemAnswer["code"],
  ) {
    super(message);
  }
}

async function post<Answer>(route: string, parameters: object): Promise<Answer> {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(parameters) };
  const response = await fetch(route, request).catch(() => {
    throw new Refusal("The service cannot be reached. Check your connection, and try again.");
  });
  if (response.ok) return response.json();
  if (response.status === 429) throw new Refusal("The service is busy. Wait a moment, and try again.");
  const problem: Partial<ProblemAnswer> = await response.json().catch(() => ({}));
  throw new Refusal(problem.detail ?? `The service failed with status ${response.status}.`, problem.code);
}

export const play = (parameters: PlayParameters): Promise<PlayAnswer> => post("play", parameters);
export const nextMove = (parameters: NextMoveParameters): Promise<NextMoveAnswer> => post("next-move", parameters);
