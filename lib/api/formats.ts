// The formats in which an operation can answer, with their media types.

export const MEDIA_TYPES = {
  markdown: "text/markdown; charset=utf-8",
  text: "text/plain; charset=utf-8",
  chat: "text/plain; charset=utf-8",
  json: "application/json",
  cbor: "application/cbor",
  svg: "image/svg+xml",
  png: "image/png",
  gif: "image/gif",
  pgn: "application/x-chess-pgn; charset=utf-8",
  html: "text/html; charset=utf-8",
  javascript: "text/javascript; charset=utf-8",
} as const;

export type Format = keyof typeof MEDIA_TYPES;
