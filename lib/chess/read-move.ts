/**
 * Reads one move in SAN, UCI or long algebraic notation, as people type it. A move that is refused gets a message that
 * names the cause and what could be played instead.
 */
import type { Chess } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Role, Square } from "chessops/types";
import { charToRole, kingCastlesTo, parseSquare } from "chessops/util";
import { Problem, type ProblemCode, quote } from "../problem.ts";
import { plainNotation } from "./fen.ts";
import { isCastling, legalMoves, type Move, nullMove } from "./moves.ts";
import { readPlainSan } from "./plain-san.ts";
import { moveNumber, SIDE_NAMES } from "./position.ts";
import { sanOf, sanWriter } from "./san.ts";

const NULL_MOVE = /^(?:--|Z0|0000|@@@@)$/i;

/** `parameter` is the request parameter that an error names. */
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
  const foreign = foreignReadings(position, written, move);
  if (foreign.length > 0) {
    const choices = [...foreign, ...(move ? [move] : [])].map((choice) => sanOf(position, choice)).join(" or ");
    throw refuse(move ? "ambiguous-move" : "illegal-move", `${NOT_ENGLISH}: write ${choices}`);
  }
  if (!move) throw refuse("illegal-move", `is illegal${whyIllegal(position)}${alternatives(position, text)}`);
  if (candidates.length === 1) return move;
  const choices = candidates.map((candidate) => sanOf(position, candidate)).join(" or ");
  const onePawn = candidates.every((candidate) => candidate.from === move.from);
  throw refuse("ambiguous-move", `${onePawn ? "does not name the piece to promote to" : "is ambiguous"}: ${choices}`);
}

/** Black figurines become white ones, or else the bishop would turn into the "b" of a pawn's file. */
function whiteFigurine(black: string): string {
  return String.fromCharCode(black.charCodeAt(0) - 6);
}

// Matching any other notation against the legal moves

/** What a written move says. Whatever it leaves out matches every move. */
interface Pattern {
  role: Role | undefined;
  file: string | undefined;
  rank: string | undefined;
  to: Square;
  capture: boolean;
  promotion: Role | undefined;
}

const CASTLING = /^[o0]-?[o0](-?[o0])?$/i;
const SQUARES = /^([a-h])?([1-8])?([-x:×])?([a-h][1-8])(?:[=/(]?([kqrbnp])\)?)?$/;
const SUFFIX = /(?:e\.?p\.?|[-=:.]|(?<=[2-7])N)$/i;

/** The legal moves that the text can mean. Text that is not written like a move gives undefined. */
export function candidateMoves(position: Chess, written: string): Move[] | undefined {
  const text = written.replace(SUFFIX, "");
  const castling = CASTLING.exec(text);
  if (castling) {
    const kingMoves = legalMoves(position, position.board.pieces(position.turn, "king"));
    return kingMoves.filter((move) => isCastling(move) && move.to < move.from === Boolean(castling[1]));
  }
  const lower = text.toLowerCase();
  const role = charToRole(lower.charAt(0));
  const withoutLetter = patternOf(undefined, lower);
  const withLetter = role && patternOf(role, lower.slice(1));
  if (!withoutLetter && !withLetter) return undefined;
  const plain = withoutLetter ? matches(position, withoutLetter) : [];
  const lettered = withLetter ? matches(position, withLetter) : [];
  if (!withoutLetter || !withLetter) return [...plain, ...lettered];

  // The first letter is a "b": a file or a bishop.
  if (withoutLetter.rank) return /^B.*[a-h][1-8]/.test(text) && lettered.length > 0 ? lettered : plain;
  if (text.startsWith("b")) return plain.length > 0 ? plain : lettered;
  return text === text.toUpperCase() ? [...plain, ...lettered] : lettered;
}

function patternOf(role: Role | undefined, text: string): Pattern | undefined {
  const [, file, rank, link, to, promotion] = SQUARES.exec(text) ?? [];
  if (!to) return undefined;
  return {
    role: role ?? (file && rank ? undefined : "pawn"),
    file,
    rank,
    to: parseSquare(to) as Square,
    capture: link !== undefined && link !== "-",
    promotion: promotion ? charToRole(promotion) : undefined,
  };
}

/** Programs write castling as the king's move onto its rook, or to its landing square if that is two or more away. */
function castlingTargets({ castles, turn }: Chess, { from, to }: Move): (Square | undefined)[] {
  const side = to > from ? "h" : "a";
  const landing = kingCastlesTo(turn, side);
  return [castles.rook[turn][side], Math.abs(landing - from) >= 2 ? landing : undefined];
}

function matches(position: Chess, { role, file, rank, to, capture, promotion }: Pattern): Move[] {
  const { board, turn } = position;
  let origins = role ? board.pieces(turn, role) : board[turn];
  if (file) origins = origins.intersect(SquareSet.fromFile(file.charCodeAt(0) - 97));
  if (rank) origins = origins.intersect(SquareSet.fromRank(Number(rank) - 1));
  return legalMoves(position, origins).filter((move) => {
    if (promotion && promotion !== move.promotion) return false;
    if (isCastling(move)) return rank ? castlingTargets(position, move).includes(to) : move.to === to && !board.has(to);
    if (move.to !== to) return false;
    if (move.piece !== "pawn" || rank) return true;
    // A bare square is a pawn's step, and a file or a capture sign makes it a capture. So German "Dd4" is no "d4".
    return (move.captured !== undefined) === (file !== undefined || capture);
  });
}

// Piece letters of other languages

export const NOT_ENGLISH = "seems to have a piece letter of another language, and only English ones (KQRBN) are read";

/**
 * Letters that English reads as a file or as another piece, with the pieces that they stand for elsewhere.
 * For example, H is the Polish queen (hetman) and the Hungarian knight (huszár), and R is the French king (roi).
 */
const AMBIGUOUS_LETTERS: Record<string, string> = { A: "B", C: "N", D: "Q", F: "B", G: "B", H: "QN", P: "N", R: "K" };

const FOREIGN =
  /^(?:[IJLMS-WYZ\u0391-\u03a9\u0410-\u042f][\u0430-\u044f]?[a-h1-8]?[-x:]?[a-h][1-8]|(?:[a-h]x)?[a-h][18]=?[ACDFGHLSTVW])$/;

/** Whether a move has a piece letter that cannot be English. */
export function isForeignMove(written: string): boolean {
  return FOREIGN.test(written);
}

/** The legal moves that the text can be in other languages, apart from the `english` one. */
function foreignReadings(position: Chess, written: string, english: Move | undefined): Move[] {
  // A rook's move that is legal is taken as one, and so is UCI in capitals.
  if (english && (written.startsWith("R") || /^[A-H][1-8]\W?X?[A-H][1-8]/.test(written))) return [];
  return [...(AMBIGUOUS_LETTERS[written.charAt(0)] ?? "")]
    .flatMap((letter) => candidateMoves(position, letter + written.slice(1)) ?? [])
    .filter(({ uci }) => uci !== english?.uci);
}

// Explaining an illegal move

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
