// What the page and `lucena serve` say to each other about solving an ending. A deployment has no such route.
//
// `GET /solve?ending=KRPvKR` gives the status, `POST` starts the solver and `DELETE` cancels it.

import type { Ending } from "../chess/ending.ts";

/** Every request carries the token from the server's link in this header. */
export const TOKEN_HEADER = "lucena-token";

export type SolveStatus =
  /** The token is missing, or is that of an earlier run of the server. */
  | { state: "locked" }
  /** The ending has too many pieces to be solved. */
  | { state: "too-large" }
  /** `failure` says why the last try did not finish. */
  | { state: "missing"; seconds: number; diskBytes: number; failure?: string }
  /**
   * The server solves one ending at a time, so this may be another than the one that was asked about.
   * `secondsLeft` is negative once solving has taken longer than was estimated.
   */
  | { state: "solving"; ending: Ending; fraction: number; secondsLeft: number }
  | { state: "ready" };
