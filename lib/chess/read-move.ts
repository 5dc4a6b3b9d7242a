import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Role } from "chessops/types";
import { charToRole, parseSquare } from "chessops/util";
import { Problem, type ProblemCode, quote } from "../problem.ts";
import { foreignReading, isForeignMove, NOT_ENGLISH } from "./foreign-letters.ts";
import { CASTLING, candidateMoves } from "./match-move.ts";
import { legalMoves, type Move, nullMove } from "./moves.ts";
import { plainNotation } from "./pasted-fen.ts";
import { readPlainSan } from "./plain-san.ts";
import { moveNumber, SIDE_NAMES } from "./position.ts";
import { sanOf, sanWriter } from "./san.ts";

const NULL_MOVE = /^(?:--|Z0|0000|@@@@)$/i;

/** Reads one move in SAN, UCI or long algebraic notation, as people type it. */
export function readMove(position: Chess, written: string, parameter: string): Move {
  return readPlainSan(position, written) ?? readTyped(position, written, parameter);
}

function readTyped(position: Chess, written: string, parameter: string): Move {
  const refuse = (code: ProblemCode, cause: string) =>
    new Problem(code, `Move ${moveNumber(position)} ${quote(written)} ${cause}.`, { parameter });
  if (NULL_MOVE.test(written)) {
    if (position.isCheck() || !position.hasDests()) throw refuse("illegal-move", `is illegal${whyIllegal(position)}`);
    return nullMove(position);
  }
  const text = plainNotation(written.replace(/[♚-♟]/g, whiteFigurine));
  const candidates = candidateMoves(position, text);
  if (!candidates) {
    throw refuse("malformed-move", isForeignMove(text) ? NOT_ENGLISH : "is not a move in SAN (Nf3) or UCI (g1f3)");
  }
  const [move] = candidates;
  const foreign = foreignReading(position, written, move);
  if (foreign) {
    const [code, pawn] = move
      ? (["ambiguous-move", ` or ${sanOf(position, move)}`] as const)
      : (["illegal-move", ""] as const);
    throw refuse(code, `${NOT_ENGLISH}: write ${sanOf(position, foreign)}${pawn}`);
  }
  if (!move) throw refuse("illegal-move", `is illegal${whyIllegal(position)}${alternatives(position, text)}`);
  if (candidates.length === 1) return move;
  const choices = candidates.map((candidate) => sanOf(position, candidate)).join(" or ");
  const onePawn = candidates.every((candidate) => candidate.from === move.from);
  throw refuse("ambiguous-move", `${onePawn ? "does not name the piece to promote to" : "is ambiguous"}: ${choices}`);
}

/** A black bishop's figurine must not become the "b" of a pawn. */
function whiteFigurine(black: string): string {
  return String.fromCharCode(black.charCodeAt(0) - 6);
}

function whyIllegal(position: Chess): string {
  if (!position.hasDests()) return `: the game is over by ${position.isCheck() ? "checkmate" : "stalemate"}`;
  return ` for ${SIDE_NAMES[position.turn]}${position.isCheck() ? ", who is in check" : ""}`;
}

/** A sentence on what the piece that was meant can do. */
function alternatives(position: Chess, text: string): string {
  if (!position.hasDests()) return "";
  const { origins, name } = pieceMeant(position, text);
  if (origins.isEmpty()) return `. ${SIDE_NAMES[position.turn]} has no ${name}`;
  const sans = legalMoves(position, origins).map(sanWriter(position)).sort();
  const pieces = `The ${origins.moreThanOne() ? name.replace(/\w+/, "$&s") : name}`;
  const last = sans.pop();
  return last
    ? `. ${pieces} can play ${sans.join(", ")}${sans.length > 0 ? " or " : ""}${last}`
    : `. ${pieces} cannot move`;
}

function pieceMeant({ board, turn }: Chess, text: string): { origins: SquareSet; name: string } {
  const [, square] = /^([a-h][1-8])\W?x?[a-h][1-8]/.exec(text.toLowerCase()) ?? [];
  const from = square === undefined ? undefined : parseSquare(square);
  if (from !== undefined) {
    const origins = board[turn].intersect(SquareSet.fromSquare(from));
    return { origins, name: `${origins.isEmpty() ? "piece" : board.getRole(from)} on ${square}` };
  }
  const role: Role | undefined = CASTLING.test(text)
    ? "king"
    : /^(?:[kqrn]|B.*[a-hA-H])/i.test(text) && text[0] !== "b"
      ? charToRole(text.charAt(0))
      : undefined;
  if (role) return { origins: board.pieces(turn, role), name: role };
  const file = /[a-h]/.exec(text.toLowerCase())?.[0] ?? "a";
  const origins = board.pieces(turn, "pawn").intersect(SquareSet.fromFile(file.charCodeAt(0) - 97));
  return { origins, name: `pawn on the ${file}-file` };
}
