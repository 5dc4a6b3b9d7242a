import {
  forwardOf,
  isLastRank,
  isPawnHome,
  manOf,
  PROMOTIONS,
  ROLE,
  raysOf,
  roleOf,
  type Side,
  sideOf,
} from "../../chess/men.ts";
import { type Code, isDraw, throughZeroing, withMove } from "./code.ts";
import { attacks, isInCheck, slotOn } from "./geometry.ts";
import { type Material, manIn, type Placement, SLOTS, squareIn, withMan, withSquare } from "./placement.ts";

/** The value of a legal position without an en passant right. */
export type Lookup = (material: Material, placement: Placement, turn: Side) => Code;

/** A position in the tables' terms. */
export interface TablePosition {
  readonly material: Material;
  readonly placement: Placement;
  readonly turn: Side;
  /** The square that a pawn has just passed over, or -1. */
  readonly passed: number;
}

/** Moves the man in a slot. `promotion` is a role, or 0. */
export function play(position: TablePosition, slot: number, to: number, promotion: number): TablePosition {
  const { placement, turn } = position;
  let { material } = position;
  const isPawn = roleOf(manIn(material, slot)) === ROLE.pawn;
  const from = squareIn(placement, slot);
  const victim = slotOn(material, placement, isPawn && to === position.passed ? to ^ 8 : to);
  if (victim >= 0) material = withMan(material, victim, 0);
  if (promotion !== 0) material = withMan(material, slot, manOf(turn, promotion));
  const passed = isPawn && Math.abs(to - from) === 16 ? to ^ 8 : -1;
  return { material, placement: withSquare(placement, slot, to), turn: turn ^ 1, passed };
}

/** The tables hold no right to take en passant, so this adds those captures. */
export function codeAt(position: TablePosition, lookup: Lookup): Code {
  const { material, placement, turn, passed } = position;
  let code = lookup(material, placement, turn);
  for (let slot = 0; passed >= 0 && slot < SLOTS; slot++) {
    if (manIn(material, slot) !== manOf(turn, ROLE.pawn) || !attacks(material, placement, slot, passed)) continue;
    const next = play(position, slot, passed, 0);
    if (isInCheck(next.material, next.placement, turn)) continue;
    code = withMove(code, throughZeroing(lookup(next.material, next.placement, next.turn)));
  }
  return code;
}

/** Counts the moves that keep a draw, up to a limit. */
export function countDrawingMoves(position: TablePosition, limit: number, lookup: Lookup): number {
  let count = 0;
  for (let slot = 0; slot < SLOTS && count < limit; slot++) {
    const man = manIn(position.material, slot);
    if (man === 0 || sideOf(man) !== position.turn) continue;
    count +=
      roleOf(man) === ROLE.pawn ? pawnDraws(position, slot, lookup) : pieceDraws(position, slot, limit - count, lookup);
  }
  return Math.min(count, limit);
}

function pieceDraws({ material, placement, turn }: TablePosition, slot: number, limit: number, lookup: Lookup): number {
  let count = 0;
  for (const ray of raysOf(manIn(material, slot), squareIn(placement, slot))) {
    for (let at = 0, victim = -1; at < ray.length && victim < 0 && count < limit; at++) {
      victim = slotOn(material, placement, ray[at]!);
      if (victim >= 0 && sideOf(manIn(material, victim)) === turn) break;
      const left = victim >= 0 ? withMan(material, victim, 0) : material;
      const next = withSquare(placement, slot, ray[at]!);
      if (!isInCheck(left, next, turn) && isDraw(lookup(left, next, turn ^ 1))) count++;
    }
  }
  return count;
}

function pawnDraws(position: TablePosition, slot: number, lookup: Lookup): number {
  const { material, placement, turn, passed } = position;
  const from = squareIn(placement, slot);
  const step = from + forwardOf(turn);
  const isFree = (square: number) => slotOn(material, placement, square) < 0;
  const holdsVictim = (square: number) =>
    !isFree(square) && sideOf(manIn(material, slotOn(material, placement, square))) !== turn;
  const targets = raysOf(manIn(material, slot), from)
    .flat()
    .filter((to) => to === passed || holdsVictim(to));
  if (isFree(step)) targets.push(step);
  if (isFree(step) && isPawnHome(from, turn) && isFree(step + forwardOf(turn))) targets.push(step + forwardOf(turn));
  let count = 0;
  for (const to of targets) {
    for (const promotion of isLastRank(to) ? PROMOTIONS : [0]) {
      const next = play(position, slot, to, promotion);
      if (!isInCheck(next.material, next.placement, turn) && isDraw(codeAt(next, lookup))) count++;
    }
  }
  return count;
}
