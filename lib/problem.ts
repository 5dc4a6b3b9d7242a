/** The one error type that callers see, with its codes. */

/** Every way in which a request can fail, with its HTTP status. The codes are part of the API. */
export const STATUS_BY_CODE = {
  "malformed-request": 400,
  "unknown-parameter": 400,
  "invalid-parameter": 400,
  "missing-position": 400,
  "malformed-fen": 400,
  "illegal-position": 400,
  "malformed-move": 400,
  "illegal-move": 400,
  "ambiguous-move": 400,
  "malformed-pgn": 400,
  "ambiguous-game": 400,
  "unsupported-variant": 400,
  "not-found": 404,
  "method-not-allowed": 405,
  "too-large": 413,
  "not-covered": 422,
  "over-budget": 429,
  "internal-error": 500,
  "tablebase-unavailable": 503,
  "engine-unavailable": 503,
} as const;

export type ProblemCode = keyof typeof STATUS_BY_CODE;

/** A failure that the caller can act on. The library rejects with it, and HTTP sends it as RFC 9457 JSON. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly code: ProblemCode;
  readonly status: number;
  readonly detail: string;
  /** The parameter at fault, for bad input. */
  readonly parameter: string | undefined;
  /** Seconds after which the same request may succeed. */
  readonly retryAfter: number | undefined;

  constructor(code: ProblemCode, detail: string, extra: { parameter?: string; retryAfter?: number } = {}) {
    super(detail);
    this.code = code;
    this.status = STATUS_BY_CODE[code];
    this.detail = detail;
    this.parameter = extra.parameter;
    this.retryAfter = extra.retryAfter;
  }
}

const LONGEST_QUOTE = 40;

/** Quotes users' text in a message. Control and invisible characters show as �, since they may be the mistake. */
export function quote(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${shown.replace(/[^ -~\xa0-\u061b\u061d-\u200a\u2010-\u2027\u202f-\u205f\u2070-\ufefe]/g, "\ufffd")}"`;
}
