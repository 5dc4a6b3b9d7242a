/**
 * Cuts PGN into tokens. It accepts what programs and people really write, which is much more than the standard allows:
 * https://www.saremba.de/chessgml/standards/pgn/pgn-complete.htm
 */

/** An `error` token is text that cannot be read, and its `text` says why. */
export interface Token {
  readonly kind: "tag" | "number" | "move" | "glyph" | "comment" | "open" | "close" | "result" | "error";
  /** For a tag this is its name, which a damaged tag lacks. A glyph has its number, and a comment has no braces. */
  readonly text: string;
  /** A tag's value, or a glyph as it was written. */
  readonly value: string;
  readonly start: number;
  readonly end: number;
  /** How many line breaks precede the token. Two make an empty line. */
  readonly breaks: number;
}

type Lexeme = readonly [kind: Token["kind"], text: string, value?: string];
type Rule = readonly [pattern: RegExp, read?: (match: RegExpExecArray) => Lexeme];

/** The result of a game that both players forfeit. The PGN standard has no such result. */
export const DOUBLE_FORFEIT = "0-0";

const GLYPHS = new Map(
  Object.entries({
    ...{ "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13 },
    ...{ "⩲": 14, "+=": 14, "+/=": 14, "⩱": 15, "=+": 15, "=/+": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17 },
    ...{ "+-": 18, "-+": 19, RR: 145, N: 146, TN: 146 },
  }),
);

const whole =
  (kind: Token["kind"]) =>
  (match: RegExpExecArray): Lexeme => [kind, match[0]];
const result = (outcome: string) => (): Lexeme => ["result", outcome];
const glyph = ([sign]: RegExpExecArray): Lexeme =>
  GLYPHS.has(sign) ? ["glyph", String(GLYPHS.get(sign)), sign] : ["comment", sign];
const tag = ([, name = "", value = ""]: RegExpExecArray): Lexeme => [
  "tag",
  name,
  value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value,
];

/** The first rule that matches wins. A rule without a function skips its text. */
const RULES: readonly Rule[] = [
  // Form encoding can leave a "+" where a space was.
  [/\[[\s+]*(\w(?:[\w+#=:-]{0,253}\w)?)[\s+]*"([^"\\\r\n]*(?:\\.[^"\\\r\n]*){0,999})"[\s+]*\]/y, tag],
  // Some programs write quotes inside a tag without escaping them.
  [/\[\s*(\w[\w#=:-]*)\s*["“”„](.{0,999}?)["“”]\s*\]/y, tag],
  [/\[ *\w[^\]\r\n]*\]?/y, ([text]) => ["tag", "", text]],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS programs end their files with Ctrl-Z or zeros
  [/[^\S\r\n]+|[,\u200b-\u200f\x00-\x08\x0e-\x1f\x7f]+|\++(?![-=/])|#+|^```\w*/my],
  [/(?:;|^%)(.*)/my, ([, text = ""]) => ["comment", text]],
  [/\(/y, whole("open")],
  [/\)/y, whole("close")],
  [/\$(\d{1,3})/y, ([, nag = ""]) => ["glyph", nag]],
  [/1 ?[-‐-―−:] ?0(?![-‐-―−\d])/y, result("1-0")],
  [/0 ?[-‐-―−:] ?1(?!\d)/y, result("0-1")],
  [/(?:1\/2|½|0\.5) ?[-‐-―−:] ?(?:1\/2|½|0\.5)/y, result("1/2-1/2")],
  // Written with a bare dash, "0-0" can also be castling. The splitter decides which it is.
  [/0(?: [-‐-―−] | ?: ?)0(?![-‐-―−\d])/y, result(DOUBLE_FORFEIT)],
  [/\*/y, result("*")],
  [/\d+[.…]+(?: ?[.…]+)?|[1-9]\d{0,2}(?![-‐-―−\d/])(?: ?[.…]+)?/y, whole("number")],
  [/[.…]+|e\.? ?p\b\.?/iy],
  [/--/y, whole("move")],
  [/[!?]+|[-+=/#±∓⩲⩱∞~□]+|(?:T?N|RR)(?![^\s,+!?$(){])/y, glyph],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: as above
  [/[^\s\x00-\x1f,+#!?±∓⩲⩱∞□$;(){}[\]*]+(?:\([QRBN]\))?/y, whole("move")],
  [/./sy, () => ["error", "text that is no tag, move or comment"]],
];

/** These two make up most of any file, so they are tried before the rules. */
const PLAIN_MOVE = /(?:[NBRQK][a-h1-8]?|[a-h])?x?[a-h][1-8](?=\+?\s)/y;
const PLAIN_NUMBER = /[1-9]\d*\.(?= ?[\w\n])/y;

/** The first token at or after an offset. `mayGrow` says that more text may still arrive. */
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
    const [lexeme, end] = sign === "{" ? readComment(text, start, mayGrow) : readByRule(text, start);
    if (lexeme) return { kind: lexeme[0], text: lexeme[1], value: lexeme[2] ?? "", start, end, breaks };
    start = end;
  }
  return undefined;
}

function readByRule(text: string, start: number): [Lexeme | undefined, end: number] {
  for (const [pattern, read] of RULES) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (match) return [read?.(match), pattern.lastIndex];
  }
  return [undefined, text.length];
}

const BRACE = /[{}]/g;
const CLOSE_OR_NEXT_GAME = /\}|[\r\n]\[\w+ +"|\n\r?\n1\.(?!\.)/g;

/**
 * A comment may quote tags. But if a second "{" comes before its "}", the brace was probably forgotten.
 * The comment then ends where the next game starts, so that it does not swallow other games.
 */
function readComment(text: string, start: number, mayGrow: boolean): [Lexeme, end: number] {
  const find = (pattern: RegExp) => {
    pattern.lastIndex = start + 1;
    return pattern.exec(text)?.index ?? text.length;
  };
  const brace = find(BRACE);
  const end = text[brace] === "}" || (brace === text.length && mayGrow) ? brace : find(CLOSE_OR_NEXT_GAME);
  if (text[end] === "}") return [["comment", text.slice(start + 1, end)], end + 1];
  return [["error", "a comment that is never closed"], end];
}

/** Whether a word has a square or castling in it, as no word of a title or remark would. */
export function looksLikeMove({ kind, text }: Token): boolean {
  return kind === "move" && /[a-h][1-8]|^[o0]-[o0]/i.test(text);
}
