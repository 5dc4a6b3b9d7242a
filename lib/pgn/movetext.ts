/** One piece of PGN. A `fault` is text that cannot be read, and its `text` says why. */
export interface Token {
  readonly kind: "tag" | "number" | "move" | "glyph" | "comment" | "open" | "close" | "result" | "fault";
  /** A tag's name, a glyph's number, a comment without its braces. A damaged tag has no name. */
  readonly text: string;
  readonly value: string;
  readonly start: number;
  readonly end: number;
  /** The line breaks before it. Two make an empty line. */
  readonly breaks: number;
}

type Reading = readonly [kind: Token["kind"], text: string, value?: string];
type Rule = readonly [pattern: RegExp, read?: (match: RegExpExecArray) => Reading | undefined];

const GLYPHS = new Map(
  Object.entries({
    ...{ "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13 },
    ...{ "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17 },
    ...{ "+-": 18, "-+": 19, RR: 145, N: 146, TN: 146 },
  }),
);

const whole =
  (kind: Token["kind"]) =>
  (match: RegExpExecArray): Reading => [kind, match[0]];
const result = (outcome: string) => (): Reading => ["result", outcome];
const glyph = ([sign]: RegExpExecArray): Reading | undefined =>
  GLYPHS.has(sign) ? ["glyph", String(GLYPHS.get(sign)), sign] : undefined;
const tag = ([, name = "", value = ""]: RegExpExecArray): Reading => [
  "tag",
  name,
  value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value,
];

/** The first rule that matches wins. A rule without a reading passes over its text. */
const RULES: readonly Rule[] = [
  // "+" is a check, or a space that form encoding left behind. Neither says which move is meant.
  [/\[[\s+]*(\w(?:[\w+#=:-]{0,253}\w)?)[\s+]*"([^"\\\r\n]*(?:\\.[^"\\\r\n]*){0,999})"[\s+]*\]/y, tag],
  // Some programs write quotes inside a tag without escaping them.
  [/\[\s*(\w[\w#=:-]*)\s*["“”„](.{0,999}?)["“”]\s*\]/y, tag],
  [/\[ *\w[^\]\r\n]*\]?/y, ([text]) => ["tag", "", text]],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS programs end their files with Ctrl-Z or zeros
  [/[^\S\r\n]+|[,\u200b-\u200f\x00-\x08\x0e-\x1f\x7f]+|\++(?![-=/])|^%.*|^```\w*/my],
  [/;(.*)/y, ([, text = ""]) => ["comment", text]],
  [/\(/y, whole("open")],
  [/\)/y, whole("close")],
  [/\$(\d{1,3})/y, ([, nag = ""]) => ["glyph", nag]],
  [/1 ?[-‐-―−:] ?0(?![-‐-―−\d])/y, result("1-0")],
  [/0 ?[-‐-―−:] ?1(?!\d)/y, result("0-1")],
  [/(?:1\/2|½|0\.5) ?[-‐-―−:] ?(?:1\/2|½|0\.5)/y, result("1/2-1/2")],
  [/\*/y, result("*")],
  [/\d+[.…]+(?: ?[.…]+)?|[1-9]\d{0,2}(?![-‐-―−\d/])(?: ?[.…]+)?/y, whole("number")],
  [/[.…]+|e\.? ?p\b\.?/iy],
  [/--/y, whole("move")],
  [/[!?]+|[-+=/#±∓⩲⩱∞~□]+|(?:T?N|RR)(?![^\s,+!?$(){])/y, glyph],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: as above
  [/[^\s\x00-\x1f,+#!?±∓⩲⩱∞□$;(){}[\]*]+(?:\([QRBN]\))?/y, whole("move")],
  [/./sy, () => ["fault", "text that is no tag, move or comment"]],
];

/** Most of any file, so they are tried ahead of the rules. */
const PLAIN_MOVE = /(?:[NBRQK][a-h1-8]?|[a-h])?x?[a-h][1-8](?=\+?\s)/y;
const PLAIN_NUMBER = /[1-9]\d*\.(?= ?[\w\n])/y;

/** The next token from an offset. Nothing that could be a move is passed over. `mayGrow` says that more text may follow. */
export function nextToken(text: string, offset: number, mayGrow: boolean): Token | undefined {
  let breaks = 0;
  for (let start = offset; start < text.length; ) {
    const sign = text[start];
    if (sign === " " || sign === "\n" || sign === "\r") {
      if (sign === "\n" || (sign === "\r" && text[start + 1] !== "\n")) breaks++;
      start++;
      continue;
    }
    PLAIN_MOVE.lastIndex = PLAIN_NUMBER.lastIndex = start;
    const plain = PLAIN_MOVE.test(text) ? PLAIN_MOVE : PLAIN_NUMBER.test(text) && PLAIN_NUMBER;
    if (plain) {
      const end = plain.lastIndex;
      return {
        kind: plain === PLAIN_MOVE ? "move" : "number",
        text: text.slice(start, end),
        value: "",
        start,
        end,
        breaks,
      };
    }
    const [reading, end] = sign === "{" ? readComment(text, start, mayGrow) : readByRule(text, start);
    if (reading) return { kind: reading[0], text: reading[1], value: reading[2] ?? "", start, end, breaks };
    start = end;
  }
  return undefined;
}

function readByRule(text: string, start: number): [Reading | undefined, end: number] {
  for (const [pattern, read] of RULES) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (match) return [read?.(match), pattern.lastIndex];
  }
  return [undefined, text.length];
}

const BRACE = /[{}]/g;
const CLOSE_OR_NEXT_GAME = /\}|[\r\n]\[\w+ +"|\n\r?\n1\.(?!\.)/g;

/** A comment may quote tags. But where another opens before it closes, it ends with its game and swallows no others. */
function readComment(text: string, start: number, mayGrow: boolean): [Reading, end: number] {
  const find = (pattern: RegExp) => {
    pattern.lastIndex = start + 1;
    return pattern.exec(text)?.index ?? text.length;
  };
  const brace = find(BRACE);
  const end = text[brace] === "}" || (brace === text.length && mayGrow) ? brace : find(CLOSE_OR_NEXT_GAME);
  if (text[end] === "}") return [["comment", text.slice(start + 1, end)], end + 1];
  return [["fault", "a comment that is never closed"], end];
}
