import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import type { Result } from "./game.ts";
import { tokenize } from "./movetext.ts";

export interface Annotation {
  comments: string[];
  nags: number[];
}

/** One game as it is written down, before any move is checked. */
export interface Scoresheet {
  tags: Map<string, string>;
  /** The main line. */
  moves: string[];
  /** By ply: 0 stands before the first move. */
  annotations: Map<number, Annotation>;
  result: Result | undefined;
  /** Kept here, not thrown, so that one broken game leaves the others in its file readable. */
  fault: string | undefined;
}

function blankScoresheet(): Scoresheet {
  return { tags: new Map(), moves: [], annotations: new Map(), result: undefined, fault: undefined };
}

/** Splits text into its games, and passes over their variations. */
export function readScoresheets(text: string, parameter: "moves" | "pgn"): Scoresheet[] {
  let sheet = blankScoresheet();
  const sheets = [sheet];
  let depth = 0;
  const endGame = () => {
    if (depth > 0) sheet.fault ??= "a variation is never closed";
    depth = 0;
  };

  for (const token of tokenize(text, parameter)) {
    const startsGame =
      token.kind === "tag"
        ? sheet.result || sheet.moves.length > 0 || (token.name === "Event" && sheet.tags.has("Event"))
        : token.kind === "move" && depth === 0 && sheet.result;
    if (startsGame) {
      endGame();
      sheet = blankScoresheet();
      sheets.push(sheet);
    }
    if (token.kind === "open" && ++depth > LIMITS.nestedVariations) {
      throw new Problem("too-large", `Variations may be nested ${LIMITS.nestedVariations} deep at most.`, {
        parameter,
      });
    }
    if (token.kind === "close" && depth-- === 0) {
      sheet.fault ??= 'a ")" closes no variation';
      depth = 0;
    }
    if (depth > 0) continue;
    if (token.kind === "tag") sheet.tags.set(token.name, token.value);
    else if (token.kind === "move") sheet.moves.push(token.text);
    else if (token.kind === "result") sheet.result = token.result;
    else if (token.kind === "comment") latestAnnotation(sheet).comments.push(token.text);
    else if (token.kind === "glyph") latestAnnotation(sheet).nags.push(token.nag);
  }
  endGame();
  return sheets;
}

function latestAnnotation({ annotations, moves }: Scoresheet): Annotation {
  const annotation = annotations.get(moves.length) ?? { comments: [], nags: [] };
  annotations.set(moves.length, annotation);
  return annotation;
}
