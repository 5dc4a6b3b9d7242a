import { nextToken, type Token } from "./movetext.ts";

/** The tokens of one game. */
export interface Stretch {
  readonly tokens: readonly Token[];
  /** Where the next game starts, or the text ends. */
  readonly end: number;
  /** How far the text had to be read to know that. */
  readonly seen: number;
}

const FIRST_MOVE = /^1\.?$/;
const ONE_PER_GAME = /^(?:Event|FEN)$/i;

/** Finds where a game ends, which in real files no result or empty line need say. */
export function scanGame(text: string, offset: number, mayGrow: boolean): Stretch {
  const tokens: Token[] = [];
  const tags = new Set<string>();
  let [depth, moves, numbered, damaged, finished] = [0, 0, false, false, false];
  /** The index of the latest tag that stands apart from the tags before it. */
  let lastBlock = 0;

  /** The index at which the next game starts, if this token shows that one does. */
  function nextGameAt({ kind, text: word, breaks }: Token): number | undefined {
    if (kind === "tag" && (finished || moves > 0 || (damaged && tags.size === 0))) return beforeItsComments();
    if (kind === "tag") {
      if (!word || !tags.has(word)) return undefined;
      return lastBlock || (ONE_PER_GAME.test(word) || word === tokens[0]?.text ? tokens.length : undefined);
    }
    if (kind === "number" && (moves > 0 || finished) && FIRST_MOVE.test(word)) {
      const apart = breaks > 1 && (depth === 0 || tokens.at(-1)?.kind !== "open");
      if (apart || (depth === 0 && !damaged && (finished || (numbered && moves > 1)))) return beforeItsComments();
    }
    return finished && !damaged && breaks > 0 && kind !== "comment" ? beforeItsComments() : undefined;
  }

  /** Comments between two games go to the one that they stand closer to. */
  function beforeItsComments(): number {
    const first = tokens.findLastIndex(({ kind }) => kind !== "comment") + 1;
    const startsAfter = (least: number) => tokens.findIndex(({ breaks }, index) => index >= first && breaks >= least);
    const afterEmptyLine = startsAfter(2);
    if (afterEmptyLine >= 0) return afterEmptyLine;
    const onOwnLine = finished && (token as Token).breaks < 2 ? startsAfter(1) : -1;
    return onOwnLine >= 0 ? onOwnLine : tokens.length;
  }

  let token = nextToken(text, offset, mayGrow);
  for (; token; token = nextToken(text, token.end, mayGrow)) {
    const { kind } = token;
    if (kind === "tag" && tags.size > 0 && (token.breaks > 1 || tokens.at(-1)?.kind !== "tag"))
      lastBlock = tokens.length;
    const cut = nextGameAt(token);
    if (cut !== undefined)
      return { tokens: tokens.slice(0, cut), end: (tokens[cut] ?? token).start, seen: token.start };
    tokens.push(token);
    if (kind === "move") moves++;
    else if (kind === "number") numbered = true;
    else if (kind === "tag") tags.add(token.text);
    else if (kind === "open") depth++;
    else if (kind === "close") depth = Math.max(depth - 1, 0);
    else if (kind === "fault") damaged = true;
    else if (kind === "result") finished ||= depth === 0;
  }
  return { tokens, end: text.length, seen: text.length };
}

/** Whether these are no game at all, but a title or a signature. */
export function isProse(tokens: readonly Token[]): boolean {
  return !tokens.some(
    ({ kind, text }) => (kind === "tag" && text) || kind === "result" || (kind === "move" && isMoveLike(text)),
  );
}

export function isMoveLike(word: string): boolean {
  return /[a-h][1-8]|^[o0]-[o0]/i.test(word);
}
