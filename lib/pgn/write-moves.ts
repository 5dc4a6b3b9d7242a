import type { Chess } from "chessops/chess";
import { Game } from "../chess/game.ts";
import { moveNumber } from "../chess/position.ts";
import { readMove } from "../chess/read-move.ts";
import { Problem } from "../problem.ts";
import type { Annotation, Line } from "./scoresheet.ts";

const LINE_WIDTH = 79;

/** The numbered moves with their notes and variations, in pieces that no line break may split. */
export function movetext(game: Game, annotations: ReadonlyMap<number, Annotation> = new Map()): string[] {
  const pieces = [remarksOf(annotations.get(0), undefined)];
  let interrupted = true;
  game.moves.forEach((_, ply) => {
    const san = game.sanAt(ply);
    const position = game.positionAt(ply);
    const annotation = annotations.get(ply + 1);
    const remarks = remarksOf(annotation, position);
    const nags = annotation ? [...new Set(annotation.nags)].map((nag) => `$${nag}`) : [];
    pieces.push([interrupted || position.turn === "white" ? `${moveNumber(position)} ${san}` : san, ...nags], remarks);
    interrupted = remarks.length > 0;
  });
  return pieces.flat();
}

/** `before` is the position from which a variation starts. */
function remarksOf(annotation: Annotation | undefined, before: Chess | undefined): string[] {
  return (annotation?.remarks ?? []).flatMap((remark) => {
    if (typeof remark === "string") return comment(remark);
    return before ? variation(remark, before) : comment(asWritten(remark, 0));
  });
}

/** Whatever cannot be played stays as a comment, so that nothing is lost and other programs still load the game. */
function variation(line: Line, start: Chess): string[] {
  const game = new Game(start);
  try {
    for (const written of line.moves) game.play(readMove(game.position, written, "pgn"));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  const played = game.moves.length;
  if (played === 0) return comment(asWritten(line, 0));
  return ["(", ...movetext(game, line.annotations), ...comment(asWritten(line, played)), ")"];
}

function asWritten({ moves, annotations }: Line, from: number): string {
  const notes = (ply: number) => {
    const { nags = [], remarks = [] } = annotations.get(ply) ?? {};
    const texts = remarks.map((remark) => (typeof remark === "string" ? remark : `(${asWritten(remark, 0)})`));
    return [...nags.map((nag) => `$${nag}`), ...texts];
  };
  const rest = moves.slice(from).flatMap((move, index) => [move, ...notes(from + index + 1)]);
  return [...(from === 0 ? notes(0) : []), ...rest].join(" ");
}

/** PGN has no escape for a brace. No line may start like a tag or an escaped line, and none should break a [%command]. */
function comment(text: string): string[] {
  const plain = plainComment(text);
  return plain ? `{ ${plain} }`.split(/(?<!^\{|\[%\w{1,20}) (?!%|\[(?!%)|\}$)/) : [];
}

export function plainComment(text: string): string {
  return oneLine(text).replaceAll("{", "(").replaceAll("}", ")").replace(/ +/g, " ").trim();
}

export function oneLine(text: string): string {
  return text.replace(/(?:[^ -~\xa0-\uffff]|[\u2028\u2029])+/g, " ");
}

export function wrap(pieces: readonly string[]): string {
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && line.length + piece.length >= LINE_WIDTH) {
      lines.push(line);
      line = "";
    }
    line += line ? ` ${piece}` : piece;
  }
  return [...lines, line].join("\n");
}
