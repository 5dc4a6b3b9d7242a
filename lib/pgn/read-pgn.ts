import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { counted } from "../wording.ts";
import { isProse, scanGame } from "./game-bounds.ts";
import type { Token } from "./movetext.ts";
import { lineAt, malformedMovetext, type Origin, type Scoresheet, scoresheetOf } from "./scoresheet.ts";

const PIECE = 64 * 1024;
/** A token this far from the end of the text so far is not changed by what comes next. */
const LOOKAHEAD = 1500;
const NEXT_HEADER = /\n\r?\n(?=\[\w+ +")|[\r\n](?=\[Event ")/;

/** Splits text that arrives in pieces into its games. It holds one game at a time. */
class PgnReader {
  private pending = "";
  private line = 1;
  /** An unfinished game is read again only once its text has doubled, which keeps the work linear. */
  private readAgainAt = 0;
  private skipping = false;
  private games = 0;
  private prose: Scoresheet | undefined;

  constructor(private readonly origin: Origin) {}

  *push(text: string): Generator<Scoresheet> {
    for (let start = 0; start < text.length; start += PIECE) {
      this.pending += text.slice(start, start + PIECE);
      if (this.pending.length >= this.readAgainAt) yield* this.drain(false);
    }
  }

  /** Text with no game in it is given as one, so that its fault is named. */
  *end(): Generator<Scoresheet> {
    yield* this.drain(true);
    if (this.games === 0 && this.prose) yield this.prose;
  }

  private *drain(isLast: boolean): Generator<Scoresheet> {
    while (this.skipRest(isLast)) {
      const overLimit = this.pending.length > LIMITS.gameCharacters + 2 * LOOKAHEAD;
      const { tokens, end, seen } = scanGame(this.pending, 0, !isLast && !overLimit);
      const isWhole = isLast || seen + LOOKAHEAD <= this.pending.length;
      if (!isWhole && !overLimit) break;
      this.skipping = !isWhole && end > LIMITS.gameCharacters;
      const sheet = this.take(tokens, this.skipping ? end - LOOKAHEAD : end);
      if (sheet) yield sheet;
    }
    this.readAgainAt = Math.min(2 * this.pending.length, LIMITS.gameCharacters);
  }

  private take(tokens: readonly Token[], end: number): Scoresheet | undefined {
    const start = Math.min(tokens[0]?.start ?? end, end);
    this.consume(start);
    const line = this.line;
    const excerpt = { text: this.consume(end - start), line };
    if (tokens.length === 0) return undefined;
    const tooLong = this.skipping || excerpt.text.length > LIMITS.gameCharacters;
    const sheet = scoresheetOf(tooLong ? tokens.filter(({ kind }) => kind === "tag") : tokens, excerpt, this.origin);
    if (tooLong) {
      const detail = `The game is over the limit of ${LIMITS.gameCharacters / 1e6} million characters.`;
      sheet.fault = { problem: new Problem("too-large", detail, { parameter: this.origin }), line };
    } else if (this.origin === "pgn" && isProse(tokens)) {
      this.prose ??= sheet;
      return undefined;
    }
    this.games++;
    return sheet;
  }

  /** Passes over what is left of a game that is too long, and says whether there is text to read. */
  private skipRest(isLast: boolean): boolean {
    if (this.skipping) {
      const header = NEXT_HEADER.exec(this.pending);
      this.skipping = !header;
      this.consume(
        header ? header.index + header[0].length : Math.max(this.pending.length - (isLast ? 0 : LOOKAHEAD), 0),
      );
    }
    return !this.skipping && this.pending !== "";
  }

  private consume(length: number): string {
    const text = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    const splitsBreak = text.endsWith("\r") && this.pending.startsWith("\n");
    this.line = lineAt({ text, line: this.line }, splitsBreak ? length - 1 : length);
    return text;
  }
}

export function* readScoresheets(text: string, origin: Origin): Generator<Scoresheet> {
  const reader = new PgnReader(origin);
  yield* reader.push(text);
  yield* reader.end();
}

export async function* streamScoresheets(texts: AsyncIterable<string>): AsyncGenerator<Scoresheet> {
  const reader = new PgnReader("pgn");
  for await (const text of texts) yield* reader.push(text);
  yield* reader.end();
}

/** Is shown the games of a file in turn, and keeps the one with this number or, without a number, the only one. */
export class GamePicker {
  private count = 0;
  private picked: Scoresheet | undefined;

  constructor(private readonly number: number | undefined) {}

  /** Says whether that was the game. */
  offer(sheet: Scoresheet): boolean {
    if (++this.count === (this.number ?? 1)) this.picked = sheet;
    return this.count === this.number;
  }

  pick(): Scoresheet {
    const { count, number, picked } = this;
    const holds = `The PGN holds ${counted(count, "game")}`;
    if (count === 0) throw noGame();
    if (number === undefined && count > 1) {
      throw new Problem("ambiguous-game", `${holds}: pick one with "game", from 1.`, { parameter: "pgn" });
    }
    if (!picked)
      throw new Problem("invalid-parameter", `${holds}, so there is no game ${number}.`, { parameter: "game" });
    if (picked.fault) throw picked.fault.problem;
    return picked;
  }
}

export function noGame(): Problem {
  return malformedMovetext("it holds no game", "pgn");
}
