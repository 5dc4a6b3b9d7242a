/** Recognises the point of a line: the event after which a player can see the result, such as a pawn that queens. */
import type { Chess } from "chessops/chess";
import type { Color, Role } from "chessops/types";
import { opposite } from "chessops/util";
import type { Status } from "../../chess/game.ts";
import { isSamePosition, SIDE_NAMES } from "../../chess/position.ts";
import { kingSteps } from "../placement.ts";
import { canWinMaterialAtOnce, materialLead, threatenedMaterial } from "../tactics.ts";
import { isPawnEnding, kingOf, Pawn } from "./geometry.ts";
import type { Step } from "./idea.ts";
import { listed, manName, ownedBy } from "./phrases.ts";

export interface Point {
  /** A `gain` is a capture, a trade or a promotion. In a `standoff` the defence has reached its goal. */
  readonly kind: "game-over" | "gain" | "repetition" | "standoff";
  /** A clause that can follow "After 1. a7 Kb7". */
  readonly text: string;
}

/** A line that ends in a standoff has at least this many plies, and the defender has the last word. */
const FEWEST_PLIES = 4;

/** The point of a line that ends here, if it has one. `attacker` is the side that wins or, in a draw, would like to. */
export function pointOf(line: readonly Step[], status: Status, attacker: Color, wins: boolean): Point | undefined {
  const end = (line.at(-1) as Step).after;
  switch (status) {
    case "checkmate":
      return { kind: "game-over", text: `${SIDE_NAMES[end.turn]} is mated` };
    case "stalemate":
      return { kind: "game-over", text: `${SIDE_NAMES[end.turn]} is stalemated` };
    case "fifty-moves":
      return { kind: "game-over", text: "the 50 moves are up" };
    case "threefold-repetition":
      return { kind: "game-over", text: "the same position has occurred three times" };
    case "insufficient-material":
      return { kind: "game-over", text: deadDraw(line, attacker) };
    default:
      return wins ? pointOfWin(line, attacker) : pointOfDraw(line, attacker);
  }
}

function pointOfWin(line: readonly Step[], winner: Color): Point | undefined {
  const [start, end] = endsOf(line);
  const loser = opposite(winner);
  const [won, given] = [lostBy(loser, line), lostBy(winner, line)];
  const promotion = survivingPromotion(winner, line);
  if ((won.length === 0 && !promotion) || (end.turn === loser && canWinMaterialAtOnce(end))) return undefined;
  const lead = materialLead(end.board, winner);
  if (lead > Math.max(0, materialLead(start.board, winner))) {
    if (promotion && won.every((name) => name.endsWith("pawn"))) {
      const pieces = given.filter((name) => !name.endsWith("pawn"));
      const cost = pieces.length > 0 ? `, at the cost of ${listed(pieces)}` : "";
      return { kind: "gain", text: promotes(winner, promotion) + cost };
    }
    if (won.length > 0) return { kind: "gain", text: loses(loser, won, given) };
  }
  if (won.length === 0 || given.length === 0 || hasPieces(end, loser)) return undefined;
  return { kind: "gain", text: `${SIDE_NAMES[winner]} has traded into a won ${endingName(end)}` };
}

function pointOfDraw(line: readonly Step[], attacker: Color): Point | undefined {
  const [, end] = endsOf(line);
  const defender = opposite(attacker);
  if (line.some(({ before }) => isSamePosition(before, end))) {
    return { kind: "repetition", text: `the position repeats, and ${SIDE_NAMES[attacker]} has got no further` };
  }
  const [lost, won] = [lostBy(attacker, line), lostBy(defender, line)];
  const promotion = survivingPromotion(defender, line);
  // Where a fork or a skewer is about to make the draw, the line goes on to show it.
  if ((lost.length === 0 && !promotion) || end.isCheck() || threatenedMaterial(end) > 0) return undefined;
  if (lost.length > 0 && lost.join() === won.join()) {
    return { kind: "gain", text: `the trade leaves a drawn ${endingName(end)}` };
  }
  if (lost.length > 0) return { kind: "gain", text: `${loses(attacker, lost, won)}, and what is left is a draw` };
  const both = promotion === "queen" && survivingPromotion(attacker, line) === "queen";
  const text = both ? "both sides have queened" : promotes(defender, promotion as Role);
  return { kind: "gain", text: `${text}, and the ending is a draw` };
}

/** Cuts a drawn line in which nothing is taken where the defence has reached its goal, if that can be seen. */
export function standoffIn(line: readonly Step[], attacker: Color): { steps: Step[]; point: Point } | undefined {
  for (const describe of [blockade, pawnOnSeventh]) {
    const last = line.findIndex(
      (step, ply) => ply + 1 >= FEWEST_PLIES && step.after.turn === attacker && describe(step.after, attacker),
    );
    // The goal must also stand at the line's end, or it was only a passing moment.
    if (last < 0 || !line.slice(-FEWEST_PLIES).some((step) => describe(step.after, attacker))) continue;
    const steps = line.slice(0, last + 1);
    const text = `${describe(endsOf(steps)[1], attacker)}, and ${SIDE_NAMES[attacker]} cannot win`;
    return { steps, point: { kind: "standoff", text } };
  }
  return undefined;
}

function blockade({ board }: Chess, attacker: Color): string | undefined {
  const defender = opposite(attacker);
  const [square, king] = [board.pieces(attacker, "pawn").singleSquare(), kingOf(board, defender)];
  const pawn = square === undefined ? undefined : new Pawn(square, attacker);
  if (!pawn?.hasAhead(king, 1)) return undefined;
  const isInCorner = pawn.kind === "rook" && kingSteps(king, pawn.queeningSquare) <= 1;
  const place = isInCorner
    ? "has reached the corner"
    : pawn.hasAhead(king)
      ? "stands in front of the pawn"
      : "guards the pawn's path";
  return `${ownedBy(defender, "king")} ${place}`;
}

function pawnOnSeventh({ board }: Chess, attacker: Color): string | undefined {
  const defender = opposite(attacker);
  const square = board.pieces(defender, "pawn").singleSquare();
  if (square === undefined || board.pieces(attacker, "pawn").nonEmpty()) return undefined;
  if (new Pawn(square, defender).rank < 7 || kingSteps(square, kingOf(board, defender)) > 1) return undefined;
  return `${ownedBy(defender, "pawn")} is one step from queening with its king beside it`;
}

function deadDraw(line: readonly Step[], attacker: Color): string {
  const [, end] = endsOf(line);
  const [lost, won] = [lostBy(attacker, line), lostBy(opposite(attacker), line)];
  const rest = end.board.occupied.size() === 2 ? "only the kings are left" : "neither side has enough to mate";
  return lost.length === 0 || lost.join() === won.join() ? rest : `${loses(attacker, lost, won)}, and ${rest}`;
}

/** The lesser piece is not named, as the line may choose it only because no table holds the ending with the queen. */
function promotes(color: Color, role: Role): string {
  return `${ownedBy(color, "pawn")} ${role === "queen" ? "queens" : "promotes"}`;
}

/** Such as "Black loses the rook for the pawn". Men that were traded for their like are left out. */
function loses(color: Color, lost: readonly string[], won: readonly string[]): string {
  const [ownLosses, gains] = [[...lost], [] as string[]];
  for (const name of won) {
    if (ownLosses.length > 1 && ownLosses.includes(name)) ownLosses.splice(ownLosses.indexOf(name), 1);
    else gains.push(name);
  }
  return `${SIDE_NAMES[color]} loses ${listed(ownLosses)}${gains.length > 0 ? ` for ${listed(gains)}` : ""}`;
}

/** Names the men that a side loses in a line. A pawn that is taken as soon as it promotes still counts as a pawn. */
function lostBy(color: Color, line: readonly Step[]): string[] {
  const [start] = endsOf(line);
  return line.flatMap(({ before, move }, index) => {
    if (!move.captured || before.turn === color) return [];
    const previous = line[index - 1]?.move;
    const role = previous?.promotion && previous.to === move.to ? "pawn" : move.captured;
    return start.board.pieces(color, role).isEmpty() ? `the new ${role}` : manName(start.board, color, role);
  });
}

/** The piece to which a side promotes in a line, if it has more of that kind at the end than at the start. */
function survivingPromotion(color: Color, line: readonly Step[]): Role | undefined {
  const [start, end] = endsOf(line);
  const role = line.findLast(({ before, move }) => before.turn === color && move.promotion)?.move.promotion;
  return role && end.board.pieces(color, role).size() > start.board.pieces(color, role).size() ? role : undefined;
}

function endsOf(line: readonly Step[]): [start: Chess, end: Chess] {
  return [(line[0] as Step).before, (line.at(-1) as Step).after];
}

function hasPieces({ board }: Chess, color: Color): boolean {
  return board[color].diff(board.king).diff(board.pawn).nonEmpty();
}

function endingName(position: Chess): string {
  return isPawnEnding(position.board) ? "pawn ending" : "ending";
}
