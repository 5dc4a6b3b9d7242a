/**
 * Reads one game of a PGN file, in steps that a caller takes only as far as it needs: `readTags`, then `readMainline`
 * and `playMoves`, and last `readTree` for the comments and variations.
 */
import { Chess } from "chessops/chess";
import { INITIAL_FEN, readFen } from "../chess/fen.ts";
import { Game, RESULTS, type Result } from "../chess/game.ts";
import { legalPosition } from "../chess/legality.ts";
import { after, type Move } from "../chess/moves.ts";
import { isForeignMove, NOT_ENGLISH, readMove } from "../chess/read-move.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";
import { printable } from "../wording.ts";
import { plainHeader, plainTags } from "./plain-game.ts";
import { lineAt, type PgnGame, tokensOf } from "./split.ts";
import { DOUBLE_FORFEIT, looksLikeMove, nextToken, type Token } from "./tokens.ts";
import { appendMove, type GameNode, type GameTree, type Tag, treeOf } from "./tree.ts";

/** The request parameter that held the text. Errors name it. */
export type MovesParameter = "moves" | "pgn" | "line";

/** Why a game cannot be read, and on which line of the file. */
export interface PgnError {
  readonly problem: Problem;
  readonly line: number;
}

/** The main line as it is written, before any move is checked. */
export interface WrittenMainline {
  readonly moves: readonly Token[];
  /** The result that follows the moves. */
  readonly result: Token | undefined;
  /** The first syntax error. It is not thrown, so that one broken game leaves the others in its file readable. */
  readonly error: PgnError | undefined;
}

export function readTags(pgn: PgnGame): Tag[] {
  if (pgn.isPlain) {
    const header = plainHeader(pgn.text);
    const tags = plainTags(header);
    return /[^\n -~]/.test(header) ? tags.map(([name, value]) => [name, printable(value)]) : tags;
  }
  const tags: Tag[] = [];
  for (const { kind, text, value } of tokensOf(pgn)) if (kind === "tag" && text) tags.push([text, printable(value)]);
  return tags;
}

/** The value of a tag, whatever the letter case of its name. Of a repeated tag, the last counts. */
export function tagValue(tags: readonly Tag[], name: string): string | undefined {
  const lowerCase = name.toLowerCase();
  return tags.findLast(([other]) => other.length === name.length && other.toLowerCase() === lowerCase)?.[1].trim();
}

/** Checks the game's syntax, and finds the moves outside of its variations. */
export function readMainline(pgn: PgnGame, parameter: MovesParameter = "pgn"): WrittenMainline {
  const tokens = tokensOf(pgn);
  const moves: Token[] = [];
  const open: Token[] = [];
  let result: Token | undefined;
  const fail = (token: Token | undefined, problem: Problem): WrittenMainline => ({
    moves,
    result,
    error: { problem, line: lineOf(pgn, token) },
  });
  const malformed = (token: Token, cause: string): WrittenMainline => {
    const rest = /.*/.exec(textBetween(pgn, token.start))?.[0] ?? "";
    return fail(token, malformedMovetext(`line ${lineOf(pgn, token)} has ${cause}: ${quote(rest)}`, parameter));
  };
  if (pgn.isTooLong) {
    const detail = `The game is over the limit of ${LIMITS.gameCharacters / 1e6} million characters.`;
    return fail(undefined, new Problem("too-large", detail, { parameter }));
  }

  let isInRemark = false;
  for (const [index, token] of tokens.entries()) {
    const { kind, text } = token;
    if (kind === "error") return malformed(token, text);
    if (kind === "tag" && !text) return malformed(token, 'a tag that is not written [Name "value"]');
    if (result) {
      if (kind !== "move" || isInRemark) continue;
      isInRemark = parameter === "pgn" && !looksLikeMove(token);
      if (!isInRemark) return malformed(token, `a move that follows the result ${result.text}`);
    } else if (kind === "open") {
      if (open.push(token) <= LIMITS.nestedVariations) continue;
      const detail = `Variations may be nested ${LIMITS.nestedVariations} deep at most.`;
      return fail(token, new Problem("too-large", detail, { parameter }));
    } else if (kind === "close") {
      if (!open.pop()) return malformed(token, 'a ")" that closes no variation');
    } else if (open.length === 0) {
      if (kind === "move") moves.push(token);
      else if (kind === "result") result = token;
      else if (parameter === "moves" && isSplitKnightMove(token, tokens[index + 1]))
        moves.push({ ...token, text: "N" });
    }
  }
  return open[0] ? malformed(open[0], "a variation that is never closed") : { moves, result, error: undefined };
}

/** In a PGN, a lone "N" marks a novelty. In a typed list, "N f6" is more likely a knight's move with a stray space. */
function isSplitKnightMove({ kind, value }: Token, next: Token | undefined): boolean {
  return kind === "glyph" && value === "N" && next?.kind === "move" && /^x?[a-h][1-8]/.test(next.text);
}

/** The result that the PGN itself gives, after its moves or in its tag. */
export function declaredResult(tags: readonly Tag[], { result }: WrittenMainline): Result | undefined {
  const written = [result?.text, nextToken(tagValue(tags, "Result") ?? "", 0, false)?.text];
  return written.find((text): text is Result => text !== "*" && RESULTS.includes(text as Result));
}

// Variant names are compared without their spaces and punctuation.
const STANDARD_CHESS = /^(?:standard|normal|regular|classic(?:al)?|orthodox|fromposition|)(?:chess)?$/;
const CHESS960 = /^(?:(?:chess)?960|fischerr?andom(?:960)?|frc|freestyle)(?:chess)?$/;

export function startAt(fen: string, chess960: boolean): Game {
  if (fen === INITIAL_FEN && !chess960) return new Game(Chess.default());
  return new Game(legalPosition(readFen(fen, chess960), chess960));
}

/** The game that a PGN's tags set up, before its first move. It throws if the text is no game at all. */
export function startOf(tags: readonly Tag[], { moves, result }: WrittenMainline, chess960 = false): Game {
  if (tags.length + moves.length === 0 && !result) throw noGame();
  return startOfTags(tags, chess960);
}

export function startOfTags(tags: readonly Tag[], chess960 = false): Game {
  const variant = tagValue(tags, "Variant") ?? "";
  const name = variant.toLowerCase().replace(/[-\s+_.?()‐-―]/g, "");
  if (!STANDARD_CHESS.test(name) && !CHESS960.test(name)) {
    const detail = `The game is ${quote(variant)}, not standard chess or Chess960.`;
    throw new Problem("unsupported-variant", detail, { parameter: "pgn" });
  }
  try {
    return startAt(tagValue(tags, "FEN") || INITIAL_FEN, chess960 || CHESS960.test(name));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(error.code, `The PGN's FEN tag cannot be used. ${error.detail}`, { parameter: "pgn" });
  }
}

/** Plays written moves. If one is refused, this throws, and the game holds the moves before it. */
export function playMoves(game: Game, moves: readonly Token[], parameter: MovesParameter): void {
  const plies = game.moves.length + moves.length;
  if (plies > LIMITS.plies) {
    throw new Problem("too-large", `The game has ${plies} plies, and the limit is ${LIMITS.plies}.`, { parameter });
  }
  try {
    for (const { text } of moves) game.play(readMove(game.position, text, parameter));
  } catch (error) {
    // A French king's move (R) can pass for a rook's, so the move that fails need not be the one that shows the language.
    const foreign = moves.find(({ text }) => isForeignMove(text));
    if (!(error instanceof Problem) || !foreign || error.detail.includes(NOT_ENGLISH)) throw error;
    throw new Problem(error.code, `${error.detail} ${quote(foreign.text)} ${NOT_ENGLISH}.`, { parameter });
  }
}

/**
 * The tree of a game whose syntax `readMainline` has accepted. `game` is its main line as played, and may go on further.
 * No text is lost: a line becomes a comment from its first illegal move on, and so does the prose around the game.
 */
export function readTree(pgn: PgnGame, game: Game): GameTree {
  const tokens = tokensOf(pgn);
  const tags = readTags(pgn);
  const written = readMainline(pgn);
  const { root } = treeOf(game);
  const end = written.result ? tokens.indexOf(written.result) : tokens.length;
  let [index, plies] = [0, 0];

  /** Reads up to the end of a line, and returns its last node. A variation starts as a new child of `start`. */
  function readLine(start: GameNode, startPosition: Chess, isMainline: boolean): GameNode {
    let [node, position, positionBefore] = [start, startPosition, startPosition];
    /** Comments that open a variation, or follow one, introduce the next move. */
    let waiting: string[] | undefined = isMainline ? undefined : [];
    const addComment = (text: string) => (waiting ?? node.comments).push(text);
    const from = index;
    for (; index < end && tokens[index]?.kind !== "close"; index++) {
      const { kind, text, value } = tokens[index] as Token;
      const latest = node !== start && node.parent ? node : undefined;
      if (kind === "comment" || kind === "result") addComment(text);
      else if (kind === "glyph" && latest) latest.nags.push(Number(text));
      else if (kind === "glyph") addComment(value || `$${text}`);
      else if (kind === "open") {
        const first = ++index;
        if (latest && readLine(latest.parent, positionBefore, false) !== latest.parent) waiting ??= [];
        else addComment(skipLine(first));
      } else if (kind === "move") {
        const move = isMainline ? undefined : legalMove(position, text);
        const next = isMainline ? node.children[0] : move && appendMove(node, move, position);
        if (!next) {
          addComment(skipLine(index > from && tokens[index - 1]?.kind === "number" ? index - 1 : index));
          break;
        }
        const positionAfter = isMainline ? game.positionAt(++plies) : after(position, next.move);
        next.commentsBefore = waiting ?? [];
        [node, position, positionBefore, waiting] = [next, positionAfter, position, undefined];
      }
    }
    if (node !== start) node.comments = node.comments.concat(waiting ?? []);
    return node;
  }

  /** Moves on to the end of the line that holds a token, and returns the text from that token on. */
  function skipLine(first: number): string {
    index = first;
    for (let depth = 0; index < end && (depth > 0 || tokens[index]?.kind !== "close"); index++) {
      depth += Number(tokens[index]?.kind === "open") - Number(tokens[index]?.kind === "close");
    }
    return textBetween(pgn, (tokens[first] as Token).start, tokens[index]?.start);
  }

  if (pgn.textBefore) root.comments.push(pgn.textBefore);
  const last = readLine(root, game.start, true);
  if (written.result?.text === DOUBLE_FORFEIT && tagValue(tags, "Result") !== DOUBLE_FORFEIT) {
    last.comments.push(DOUBLE_FORFEIT);
  }
  const closing = tokens.slice(end + 1);
  if (closing.every(({ kind }) => kind === "comment"))
    last.comments = last.comments.concat(closing.map(({ text }) => text));
  else last.comments.push(textBetween(pgn, (tokens[end] as Token).end));
  if (pgn.textAfter) last.comments.push(pgn.textAfter);
  return { tags, root, result: declaredResult(tags, written) ?? "*" };
}

function legalMove(position: Chess, written: string): Move | undefined {
  try {
    return readMove(position, written, "pgn");
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

function textBetween(pgn: PgnGame, start: number, end = Number.POSITIVE_INFINITY): string {
  const base = tokensOf(pgn)[0]?.start ?? 0;
  return pgn.text.slice(start - base, end - base);
}

/** The line of the file on which a token stands or, without a token, on which the game starts. */
export function lineOf(pgn: PgnGame, token: Token | undefined): number {
  return token ? lineAt(pgn, token.start - (tokensOf(pgn)[0] as Token).start) : pgn.line;
}

export function malformedMovetext(cause: string, parameter: MovesParameter): Problem {
  return parameter === "pgn"
    ? new Problem("malformed-pgn", `The PGN is malformed: ${cause}.`, { parameter })
    : new Problem("malformed-move", `The moves are malformed: ${cause}.`, { parameter });
}

export function noGame(): Problem {
  return malformedMovetext("it holds no game", "pgn");
}
