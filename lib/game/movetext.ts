import { Problem, quote } from "../problem.ts";
import type { Result } from "./game.ts";

export type Token =
  | { kind: "tag"; name: string; value: string }
  | { kind: "move" | "comment"; text: string }
  | { kind: "glyph"; nag: number }
  | { kind: "result"; result: Result }
  | { kind: "open" | "close" };

type Rule = readonly [pattern: RegExp, token?: (match: RegExpExecArray) => Token | undefined];

const SUFFIX_NAGS = ["!", "?", "!!", "??", "!?", "?!"];

const tag = ([, name = "", value = ""]: RegExpExecArray): Token => ({
  kind: "tag",
  name,
  value: value.replace(/\\(["\\])/g, "$1"),
});
const comment = ([, text = ""]: RegExpExecArray): Token => ({ kind: "comment", text });
const result = (outcome: Result) => (): Token => ({ kind: "result", result: outcome });

/** The first rule that matches wins. A rule without a token passes over its text. */
const RULES: readonly Rule[] = [
  // "+" is a check, or a space that form encoding left behind. Neither says which move is meant.
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS programs end their files with Ctrl-Z
  [/[\s,\u200b-\u200f\x1a]+|\++(?![-=/])|^%.*|^```\w*/my],
  [/\[\s*(\w[\w+#=:-]*)\s*"((?:[^"\\\n]|\\.)*)"\s*\]/y, tag],
  // Some programs write quotes inside a tag without escaping them.
  [/\[\s*(\w[\w+#=:-]*)\s*["“”](.*?)["“”]\s*\]/y, tag],
  [/\{([^}]*)\}/y, comment],
  [/;(.*)/y, comment],
  [/\(/y, () => ({ kind: "open" })],
  [/\)/y, () => ({ kind: "close" })],
  [/\$(\d{1,3})/y, ([, nag]) => ({ kind: "glyph", nag: Number(nag) })],
  [/1 ?[-‐-―−:] ?0(?![-‐-―−\d])/y, result("1-0")],
  [/0 ?[-‐-―−:] ?1(?!\d)/y, result("0-1")],
  [/(?:1\/2|½|0\.5) ?[-‐-―−:] ?(?:1\/2|½|0\.5)/y, result("1/2-1/2")],
  [/\*/y, result("*")],
  [/\d+[.…]+|[1-9]\d{0,2}(?![-‐-―−\d/])|[.…]+|e\.? ?p\b\.?/iy],
  [/--/y, ([text]) => ({ kind: "move", text })],
  [
    /[!?]+/y,
    ([mark]) => (SUFFIX_NAGS.includes(mark) ? { kind: "glyph", nag: SUFFIX_NAGS.indexOf(mark) + 1 } : undefined),
  ],
  [/[-+=/#±∓⩲⩱∞~□]+/y],
  [/[^\s,+#!?±∓⩲⩱∞□$;(){}[\]*]+(?:\([QRBN]\))?/y, ([text]) => ({ kind: "move", text })],
];

/** Splits PGN, or a bare list of moves, into tokens. Nothing that could be a move is passed over. */
export function* tokenize(text: string, parameter: "moves" | "pgn"): Generator<Token> {
  let offset = 0;
  nextToken: while (offset < text.length) {
    for (const [pattern, makeToken] of RULES) {
      pattern.lastIndex = offset;
      const match = pattern.exec(text);
      if (!match) continue;
      offset = pattern.lastIndex;
      const token = makeToken?.(match);
      if (token) yield token;
      continue nextToken;
    }
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    const rest = /.*/.exec(text.slice(offset))?.[0] ?? "";
    const cause = rest.startsWith("{") ? "a comment that is never closed" : "text that is no tag, move or comment";
    throw malformedMovetext(`line ${line} has ${cause}: ${quote(rest)}`, parameter);
  }
}

export function malformedMovetext(cause: string, parameter: "moves" | "pgn"): Problem {
  return parameter === "pgn"
    ? new Problem("malformed-pgn", `The PGN is malformed: ${cause}.`, { parameter })
    : new Problem("malformed-move", `The moves are malformed: ${cause}.`, { parameter });
}
