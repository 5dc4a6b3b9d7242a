/** How long an answer holds. */
export interface Lifetime {
  /** The seconds for which it may be cached. */
  readonly maxAge: number;
  /** Whether the same request will always deserve it. */
  readonly permanent: boolean;
}

const DAY = 24 * 60 * 60;

/** A board. */
export const FOREVER: Lifetime = { maxAge: 365 * DAY, permanent: true };
/** A complete verdict, which a new table or a correction could still change. */
export const ONE_DAY: Lifetime = { maxAge: DAY, permanent: false };
/** Anything guessed, unknown, ungraded or random. */
export const NO_STORE: Lifetime = { maxAge: 0, permanent: false };

export function shorter(a: Lifetime, b: Lifetime): Lifetime {
  return a.maxAge <= b.maxAge ? a : b;
}
