// The API's stated limits. A request that passes one is refused with `too-large`.

export const LIMITS = {
  requestBytes: 256 * 1024,
  replyBytes: 1_000_000,
  plies: 2000,
  gameCharacters: 2_000_000,
  nestedVariations: 100,
  pixels: 2048,
  frames: 400,
  marks: 64,
} as const;
