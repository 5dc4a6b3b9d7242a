import { RESULTS, type Result } from "../chess/game.ts";
import { LIMITS } from "../limits.ts";
import { Problem, quote } from "../problem.ts";
import { isMoveLike } from "./game-bounds.ts";
import type { Token } from "./movetext.ts";

export interface Annotation {
  nags: number[];
  /** Comments, and variations on the move, in their order. */
  remarks: (string | Line)[];
}

/** Moves as they are written down, before any is checked. */
export interface Line {
  moves: string[];
  /** By ply: 0 stands before the first move. */
  annotations: Map<number, Annotation>;
}

export type Origin = "moves" | "pgn";

/** One game's part of a file. */
export interface Excerpt {
  readonly text: string;
  /** The line of the file on which it starts. */
  readonly line: number;
}

export interface Scoresheet extends Line, Excerpt {
  tags: Map<string, string>;
  /** Where in `text` each move of the main line stands. */
  offsets: number[];
  result: Result | undefined;
  /** Kept here, not thrown, so that one broken game leaves the others in its file readable. */
  fault: { readonly problem: Problem; readonly line: number } | undefined;
}

/** The game that some tokens spell, of which the first starts the excerpt. */
export function scoresheetOf(tokens: readonly Token[], { text, line }: Excerpt, origin: Origin): Scoresheet {
  const sheet: Scoresheet = {
    text,
    line,
    tags: new Map(),
    moves: [],
    annotations: new Map(),
    offsets: [],
    result: undefined,
    fault: undefined,
  };
  const base = tokens[0]?.start ?? 0;
  const open: { parent: Line; token: Token }[] = [];
  let current: Line = sheet;
  const refuse = ({ start }: Token, cause: string) => {
    if (sheet.fault) return;
    const at = lineAt(sheet, start - base);
    const rest = /.*/.exec(text.slice(start - base))?.[0] ?? "";
    sheet.fault = { problem: malformedMovetext(`line ${at} has ${cause}: ${quote(rest)}`, origin), line: at };
  };

  for (const [index, token] of tokens.entries()) {
    const { kind, text: word } = token;
    if (kind === "move" && sheet.result) {
      if (origin === "moves" || isMoveLike(word)) refuse(token, `a move that follows the result ${sheet.result}`);
      else latestAnnotation(sheet).remarks.push(word);
    } else if (kind === "move" || (origin === "moves" && isTypedKnight(token, tokens[index + 1]))) {
      current.moves.push(token.value || word);
      if (current === sheet) sheet.offsets.push(token.start - base);
    } else if (kind === "tag" && word) sheet.tags.set(word, token.value);
    else if (kind === "tag") refuse(token, 'a tag that is not written [Name "value"]');
    else if (kind === "comment") latestAnnotation(current).remarks.push(word);
    else if (kind === "glyph") latestAnnotation(current).nags.push(Number(word));
    else if (kind === "result" && current === sheet) sheet.result = word as Result;
    else if (kind === "fault") refuse(token, word);
    else if (kind === "open") {
      if (open.push({ parent: current, token }) > LIMITS.nestedVariations) {
        const detail = `Variations may be nested ${LIMITS.nestedVariations} deep at most.`;
        sheet.fault ??= {
          problem: new Problem("too-large", detail, { parameter: origin }),
          line: lineAt(sheet, token.start - base),
        };
        break;
      }
      const variation: Line = { moves: [], annotations: new Map() };
      latestAnnotation(current).remarks.push(variation);
      current = variation;
    } else if (kind === "close") {
      if (open.length === 0) refuse(token, 'a ")" that closes no variation');
      current = open.pop()?.parent ?? sheet;
    }
  }
  if (open[0]) refuse(open[0].token, "a variation that is never closed");
  return sheet;
}

/** In a PGN, a lone "N" marks a novelty. In a typed list, "N f6" is more likely a knight's move with a slip. */
function isTypedKnight({ kind, value }: Token, next: Token | undefined): boolean {
  return kind === "glyph" && value === "N" && next?.kind === "move" && /^x?[a-h][1-8]/.test(next.text);
}

function latestAnnotation({ annotations, moves }: Line): Annotation {
  const annotation = annotations.get(moves.length) ?? { nags: [], remarks: [] };
  annotations.set(moves.length, annotation);
  return annotation;
}

export function lineAt({ text, line }: Excerpt, offset: number): number {
  return line + (text.slice(0, offset).match(/\r\n?|\n/g)?.length ?? 0);
}

export function tagOf({ tags }: Scoresheet, lowerCaseName: string): string | undefined {
  for (const [name, value] of tags) {
    if (name.length === lowerCaseName.length && name.toLowerCase() === lowerCaseName) return value.trim();
  }
  return undefined;
}

/** The result that the PGN itself gives, after its moves or in its tag. */
export function declaredResult(sheet: Scoresheet): Result | undefined {
  const tagged = RESULTS.find((result) => result === tagOf(sheet, "result"));
  return [sheet.result, tagged].find((result) => result && result !== "*");
}

export function malformedMovetext(cause: string, parameter: Origin): Problem {
  return parameter === "pgn"
    ? new Problem("malformed-pgn", `The PGN is malformed: ${cause}.`, { parameter })
    : new Problem("malformed-move", `The moves are malformed: ${cause}.`, { parameter });
}
