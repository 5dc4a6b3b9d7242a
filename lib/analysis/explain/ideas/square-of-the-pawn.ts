/** The rule of the square: a king stops a passed pawn only from inside the square that the pawn's path spans. */
import type { Chess } from "chessops/chess";
import type { Square } from "chessops/types";
import { makeSquare, opposite, squareFile } from "chessops/util";
import { after, legalMoves } from "../../../chess/moves.ts";
import { kingSteps } from "../../placement.ts";
import { isPawnEnding, kingOf, type Pawn, passedPawns, squaresWhere } from "../geometry.ts";
import { arrow, type Idea, type IdeaFinder, isMistake, type Situation } from "../idea.ts";
import { listed } from "../phrases.ts";
import { hangsOn, onlyMoves, principle, resultIn, type Sighting, type View } from "../principle.ts";
import { passed } from "../tables.ts";

const NAME = "square-of-the-pawn";

const inLine = principle(NAME, async (view) => (await outruns(view)) ?? stops(view));

export const squareOfThePawn: IdeaFinder = async (situation) => mustStepIn(situation) ?? inLine(situation);

/** The pawns of a pawn ending that have a free path. */
function runners({ board }: Chess, owner: Chess["turn"]): Pawn[] {
  if (!isPawnEnding(board)) return [];
  return passedPawns(board, owner).filter((pawn) => ![...board[owner]].some((man) => pawn.hasAhead(man)));
}

/** The square as books draw it: on the king's side of the pawn, and cut off by the edge of the board. */
function outline(pawn: Pawn, king: Square): { name: string; squares: Square[]; arrows: string[] } {
  const [file, size] = [squareFile(pawn.square), pawn.movesToQueen];
  const goesRight = squareFile(king) === file ? file < 4 : squareFile(king) > file;
  const width = goesRight ? Math.min(size, 7 - file) : -Math.min(size, file);
  const [near, far] = [pawn.onRank(8 - size), pawn.queeningSquare];
  const corners = [near, near + width, far + width, far];
  const arrows = corners.map((from, index) => arrow("B", { from, to: corners[(index + 1) % 4] as Square }));
  return { name: `the square of the pawn (${corners.map(makeSquare).join("–")})`, squares: [], arrows };
}

function mustStepIn(situation: Situation): Idea | undefined {
  const { position, result, moves, tried } = situation;
  const king = kingOf(position.board, position.turn);
  const good = onlyMoves(situation);
  if (result < 0 || good.length === 0) return undefined;
  for (const pawn of runners(position, opposite(position.turn))) {
    const isInside = (square: Square): boolean => pawn.isCaughtBy(square, pawn.color);
    const entering = moves.filter(({ move }) => move.from === king && isInside(move.to));
    if (isInside(king) || !good.every((option) => entering.includes(option) && !option.move.captured)) continue;
    if (tried && isMistake(situation) === entering.includes(tried)) continue;
    const { name, squares, arrows } = outline(pawn, king);
    const sans = listed(good.map(({ san }) => san));
    const which =
      good.length === entering.length
        ? `which only ${sans} ${good.length > 1 ? "do" : "does"}`
        : `and only ${sans} ${good.length > 1 ? "do" : "does"} it the right way`;
    const steps = good.map(({ move }) => arrow("G", move));
    return { name: NAME, text: `The king must step into ${name}, ${which}.`, squares, arrows: [...arrows, ...steps] };
  }
  return undefined;
}

async function outruns(view: View): Promise<Sighting | undefined> {
  const { position, side, result, them } = view;
  const king = kingOf(position.board, opposite(side));
  const pawn = runners(position, side).find((runner) => !runner.isCaughtBy(king, position.turn));
  if (result !== 1 || !pawn || !(view.isUntested || (await winsByRunning(view, pawn)))) return undefined;
  // The rule decides only if a king in the pawn's way would save the game.
  const inTheWay = squaresWhere((square) => pawn.hasAhead(square, 1));
  if (!(await hangsOn(view, king, inTheWay))) return undefined;
  const { name, ...marks } = outline(pawn, king);
  const where = position.turn === side ? "is outside" : "cannot step into";
  return { text: `${them}'s king ${where} ${name}, so it cannot catch the pawn`, ...marks };
}

async function winsByRunning(view: View, pawn: Pawn): Promise<boolean> {
  const start = view.position.turn === view.side ? view.position : passed(view.position);
  for (const move of legalMoves(start, start.board.pawn)) {
    if (move.from === pawn.square && (await resultIn(view, after(start, move))) === 1) return true;
  }
  return false;
}

async function stops(view: View): Promise<Sighting | undefined> {
  const { position, side, us } = view;
  const [king, escort] = [kingOf(position.board, side), kingOf(position.board, opposite(side))];
  const [pawn] = runners(position, opposite(side));
  if (!pawn?.isCaughtBy(king, pawn.color) || pawn.hasAhead(king)) return undefined;
  const isAlone = [pawn.square, pawn.queeningSquare].every((goal) => kingSteps(escort, goal) > kingSteps(king, goal));
  const justOutside = squaresWhere((square) => kingSteps(square, king) <= 2 && !pawn.isCaughtBy(square, position.turn));
  if (!isAlone || !(await hangsOn(view, king, justOutside))) return undefined;
  const { name, ...marks } = outline(pawn, king);
  return { text: `${us}'s king is inside ${name}, so the pawn cannot queen on its own`, ...marks };
}
