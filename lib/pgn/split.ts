/**
 * Splits a PGN file into its games, as a stream. This is the first step of reading;
 * read.ts then gets a game's tags and moves. Real files lack results and empty lines, and have titles between the games.
 */
import { LIMITS } from "../limits.ts";
import { plainGameEnd } from "./plain-game.ts";
import { DOUBLE_FORFEIT, looksLikeMove, nextToken, type Token } from "./tokens.ts";

/** One game's part of a file, before its tags or moves are read. */
export interface PgnGame {
  readonly text: string;
  /** The line of the file on which `text` starts. */
  readonly line: number;
  /** Whether it is written as databases export games, so that plain-game.ts can read it without tokens. */
  readonly isPlain: boolean;
  /** `tokensOf` caches the tokens here. A copy of the game may leave them out. */
  tokens: readonly Token[] | undefined;
  /** Whether the game is over the size limit. Its text may then be cut off. */
  readonly isTooLong: boolean;
  /** Prose that stands before the game, such as a title. */
  readonly textBefore: string;
  /** Prose on the lines that follow the game. */
  readonly textAfter: string;
}

/** With `keepsProse` false, text that is no game counts as a broken one. */
export function* splitGames(text: string, keepsProse = true): Generator<PgnGame> {
  const splitter = new Splitter(keepsProse);
  for (const games of splitter.batchesOf(text)) yield* games;
  yield* splitter.end();
}

export async function* streamGames(texts: AsyncIterable<string>): AsyncGenerator<PgnGame> {
  for await (const games of streamBatches(texts)) yield* games;
}

/** Gives the games in batches, because awaiting a plain game would take longer than finding it. */
export async function* streamBatches(texts: AsyncIterable<string>): AsyncGenerator<PgnGame[]> {
  const splitter = new Splitter(true);
  for await (const text of texts) yield* splitter.batchesOf(text);
  yield splitter.end();
}

/** A game's tokens. Their offsets count from the first token's `start`, where the game's `text` begins. */
export function tokensOf(pgn: PgnGame): readonly Token[] {
  pgn.tokens ??= scanGame(pgn.text, "one game").tokens;
  return pgn.tokens;
}

/** The line of the file that holds an offset into a game's text. */
export function lineAt({ text, line }: Pick<PgnGame, "text" | "line">, offset: number): number {
  const before = text.slice(0, offset);
  let breaks = before.includes("\r") ? (before.match(/\r(?!\n)/g)?.length ?? 0) : 0;
  for (let at = before.indexOf("\n"); at >= 0; at = before.indexOf("\n", at + 1)) breaks++;
  return line + breaks;
}

const CHUNK = 256 * 1024;
/** Text that arrives later cannot change a token that is this far from the end. */
const LOOKAHEAD = 1500;
const NEXT_HEADER = /\n\r?\n(?=\[\w+ +")|[\r\n](?=\[Event ")/;
const EMPTY_LINE = /\n[ \t]*\r?\n|\r\r/;

class Splitter {
  private pending = "";
  private line = 1;
  /** An unfinished game is scanned again only once its text has doubled, which keeps the work linear. */
  private rescanAt = 0;
  /** Whether the rest of a game that is too long is being thrown away. */
  private isSkipping = false;
  /** The latest game is held back until the prose that follows it is known. */
  private held: PgnGame | undefined;
  private prose = "";
  private firstProse: PgnGame | undefined;

  constructor(private readonly keepsProse: boolean) {}

  *batchesOf(text: string): Generator<PgnGame[]> {
    for (let start = 0; start < text.length; start += CHUNK) {
      this.pending += text.slice(start, start + CHUNK);
      if (this.pending.length >= this.rescanAt) yield this.drain(false);
    }
  }

  end(): PgnGame[] {
    const games = this.drain(true);
    if (this.held) return [...games, { ...this.held, textAfter: this.prose }];
    // A file of prose alone is given as a game, so that the reader can say what is wrong with it.
    return this.firstProse ? [{ ...this.firstProse, textAfter: this.prose.slice(this.firstProse.text.length) }] : [];
  }

  private drain(isLast: boolean): PgnGame[] {
    const games: PgnGame[] = [];
    while (this.skipRest(isLast)) {
      if (!this.prose) this.takePlainGames(games);
      // No game in so short a text can be known to be whole.
      if (!isLast && this.pending.length < LOOKAHEAD) break;
      const isOverLimit = this.pending.length > LIMITS.gameCharacters + 2 * LOOKAHEAD;
      const { tokens, end, scanned } = scanGame(this.pending, isLast || isOverLimit ? "whole" : "growing");
      const isWhole = isLast || scanned + LOOKAHEAD <= this.pending.length;
      if (!isWhole && !isOverLimit) break;
      this.isSkipping = !isWhole && end > LIMITS.gameCharacters;
      const previous = this.take(tokens, this.isSkipping ? end - LOOKAHEAD : end);
      if (previous) games.push(previous);
    }
    this.rescanAt = Math.min(2 * this.pending.length, LIMITS.gameCharacters);
    return games;
  }

  /** Takes the plain games off the start of the pending text. Each is held back in turn, and then added to `games`. */
  private takePlainGames(games: PgnGame[]): void {
    // A regular expression needs memory for each comment that it passes, so it is kept from very long games.
    const source = this.pending.slice(0, 2 * CHUNK);
    let start = 0;
    for (let end = plainGameEnd(source, 0); end !== undefined; end = plainGameEnd(source, start)) {
      if (this.held) games.push(this.held);
      const text = source.slice(start, end);
      const { line } = this;
      this.held = { text, line, isPlain: true, tokens: undefined, isTooLong: false, textBefore: "", textAfter: "" };
      this.line = lineAt(this.held, text.length);
      start = end;
    }
    this.pending = this.pending.slice(start);
  }

  /** Takes a game or some prose off the pending text. For a game, it returns the one that was held back before it. */
  private take(tokens: readonly Token[], end: number): PgnGame | undefined {
    const start = Math.min(tokens[0]?.start ?? end, end);
    this.consume(start);
    const line = this.line;
    const text = this.consume(end - start);
    if (tokens.length === 0) return undefined;
    const isTooLong = this.isSkipping || text.length > LIMITS.gameCharacters;
    const game = { text, line, isPlain: false, tokens, isTooLong, textBefore: "", textAfter: "" };
    if (this.keepsProse && !isTooLong && this.prose.length < LIMITS.gameCharacters && isProse(tokens)) {
      this.firstProse ??= game;
      this.prose += text;
      return undefined;
    }
    const { held, prose } = this;
    this.held = game;
    this.prose = "";
    if (!prose) return held;
    // Prose belongs to the earlier game up to the first empty line, and to the later game from there on.
    const cut =
      held && !EMPTY_LINE.test(held.text.slice(held.text.trimEnd().length)) ? `${prose}\n\n`.search(EMPTY_LINE) : 0;
    game.textBefore = prose.slice(cut).trimStart();
    return held && { ...held, textAfter: prose.slice(0, cut) };
  }

  /** Skips what is left of a game that is too long. Returns whether there is text to scan. */
  private skipRest(isLast: boolean): boolean {
    if (this.isSkipping) {
      const header = NEXT_HEADER.exec(this.pending);
      const kept = isLast ? 0 : LOOKAHEAD;
      this.isSkipping = !header;
      this.consume(header ? header.index + header[0].length : Math.max(this.pending.length - kept, 0));
    }
    return !this.isSkipping && this.pending !== "";
  }

  private consume(length: number): string {
    const text = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    const splitsBreak = text.endsWith("\r") && this.pending.startsWith("\n");
    this.line = lineAt({ text, line: this.line }, splitsBreak ? length - 1 : length);
    return text;
  }
}

const FIRST_MOVE = /^1\.?$/;
const ONE_PER_GAME = /^(?:Event|FEN)$/i;
/** The most tokens that a title has. */
const LONGEST_TITLE = 50;
const ZEROS = /^0[-‐-―−]0$/;

/** What a text is: one that more may be added to, one that is complete, or one game that has been split off. */
type Extent = "growing" | "whole" | "one game";

/** The tokens of the first game, the offset at which it ends, and how far the text was scanned to learn that. */
function scanGame(text: string, extent: Extent): { tokens: Token[]; end: number; scanned: number } {
  const mayGrow = extent === "growing";
  const tokens: Token[] = [];
  const tags = new Set<string>();
  let [depth, moves, isNumbered, isDamaged, hasResult] = [0, 0, false, false, false];
  /** The index of the latest tag that stands apart from the tags before it. */
  let lastBlock = 0;
  /** Only one "0-0" can close a game. Looking back just once keeps the scan linear. */
  let isZerosSettled = false;

  /** The index at which the next game starts, if this token shows that one does. */
  function nextGameAt({ kind, text: word, breaks }: Token): number | undefined {
    if (kind === "tag") {
      const followsTitle = tags.size === 0 && tokens.some((earlier) => earlier.kind !== "comment");
      if (hasResult || moves > 0 || followsTitle) return beforeItsComments(breaks);
      if (!word || !tags.has(word)) return undefined;
      return lastBlock || (ONE_PER_GAME.test(word) || word === tokens[0]?.text ? tokens.length : undefined);
    }
    if (kind === "number" && (moves > 0 || hasResult) && FIRST_MOVE.test(word)) {
      const standsApart = breaks > 1 && (depth === 0 || tokens.at(-1)?.kind !== "open");
      const startsAgain = depth === 0 && !isDamaged && (hasResult || (isNumbered && moves > 1));
      const followsTitle = breaks > 0 && depth === 0 && tokens.length < LONGEST_TITLE && isProse(tokens);
      if (standsApart || startsAgain || followsTitle) return beforeItsComments(breaks);
    }
    return hasResult && !isDamaged && breaks > 0 && kind !== "comment" ? beforeItsComments(breaks) : undefined;
  }

  /** Comments between two games go to the one that they stand closer to. */
  function beforeItsComments(breaksAfter: number): number {
    const first = tokens.findLastIndex(({ kind }) => kind !== "comment") + 1;
    const startsAfter = (least: number) => tokens.findIndex(({ breaks }, index) => index >= first && breaks >= least);
    const afterEmptyLine = startsAfter(2);
    if (afterEmptyLine >= 0) return afterEmptyLine;
    const onOwnLine = hasResult && breaksAfter < 2 ? startsAfter(1) : -1;
    return onOwnLine >= 0 ? onOwnLine : tokens.length;
  }

  /** A closing "0-0" is a result if the Result tag says so, or if it stands where the next move number belongs. */
  function isDoubleForfeit(zeros: Token): boolean {
    if (depth > 0 || hasResult || tags.size === 0 || isZerosSettled) return false;
    let next = nextToken(text, zeros.end, mayGrow);
    while (next?.kind === "comment" || next?.kind === "glyph") next = nextToken(text, next.end, mayGrow);
    const goesOn = next?.kind === "number" ? !FIRST_MOVE.test(next.text) : next && isMovetext(next);
    if (goesOn) return false;
    isZerosSettled = true;
    const [last, second, third] = tokens.filter(isMainlineMove()).reverse();
    if (last?.kind === "number") return false;
    const isTagged = tokens.some(
      ({ kind, text, value }) => kind === "tag" && /^result$/i.test(text) && ZEROS.test(value),
    );
    const blackHasMoved = (third?.kind === "number" && second?.kind === "move") || /\.\.|…/.test(second?.text ?? "");
    return isTagged || blackHasMoved || moves === 0;
  }

  for (let token = nextToken(text, 0, mayGrow); token; token = nextToken(text, token.end, mayGrow)) {
    if (token.kind === "tag" && tags.size > 0 && (token.breaks > 1 || tokens.at(-1)?.kind !== "tag")) {
      lastBlock = tokens.length;
    }
    const cut = extent === "one game" ? undefined : nextGameAt(token);
    if (cut !== undefined) {
      return { tokens: tokens.slice(0, cut), end: (tokens[cut] ?? token).start, scanned: token.start };
    }
    if (token.kind === "move" && token.text[0] === "0" && ZEROS.test(token.text) && isDoubleForfeit(token)) {
      token = { ...token, kind: "result", text: DOUBLE_FORFEIT };
    }
    tokens.push(token);
    const { kind } = token;
    if (kind === "move") moves++;
    else if (kind === "number") isNumbered = true;
    else if (kind === "tag") tags.add(token.text);
    else if (kind === "open") depth++;
    else if (kind === "close") depth = Math.max(depth - 1, 0);
    else if (kind === "error") isDamaged = true;
    else if (kind === "result") hasResult ||= depth === 0;
  }
  return { tokens, end: text.length, scanned: text.length };
}

function isMovetext(token: Token): boolean {
  return token.kind === "result" || token.kind === "open" || token.text === "--" || looksLikeMove(token);
}

/** A filter that keeps the moves and move numbers outside of variations. */
function isMainlineMove(): (token: Token) => boolean {
  let depth = 0;
  return ({ kind }) => {
    depth += Number(kind === "open") - Number(kind === "close");
    return depth === 0 && (kind === "move" || kind === "number");
  };
}

/** Whether the tokens are a title, a remark or a signature. These may mention a move, but they do not start with one. */
function isProse(tokens: readonly Token[]): boolean {
  const firstWord = tokens.find(({ kind }) => kind === "move");
  return !tokens.some((token, index) => {
    if (token.kind === "result" || (token.kind === "tag" && token.text)) return true;
    return looksLikeMove(token) && (token === firstWord || FIRST_MOVE.test(tokens[index - 1]?.text ?? ""));
  });
}
