// How long an answer may be cached. Over HTTP this becomes the Cache-Control header.

export interface Lifetime {
  /** The seconds for which it may be cached. */
  readonly maxAge: number;
  /** Whether the same request will always get the same answer. */
  readonly permanent: boolean;
}

const DAY = 24 * 60 * 60;

/** A drawing of a board never changes. */
export const FOREVER: Lifetime = { maxAge: 365 * DAY, permanent: true };
/** A complete verdict could still be changed by a new table or a correction. */
export const ONE_DAY: Lifetime = { maxAge: DAY, permanent: false };
/** An answer that is guessed, incomplete or random must not be cached. */
export const NO_STORE: Lifetime = { maxAge: 0, permanent: false };

export function shorter(a: Lifetime, b: Lifetime): Lifetime {
  return a.maxAge <= b.maxAge ? a : b;
}
