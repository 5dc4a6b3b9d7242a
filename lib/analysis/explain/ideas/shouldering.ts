/** Shouldering: a king takes the route that also keeps the other king away. */
import { makeSquare, opposite } from "chessops/util";
import { after } from "../../../chess/moves.ts";
import { SIDE_NAMES } from "../../../chess/position.ts";
import { kingSteps } from "../../placement.ts";
import { kingOf } from "../geometry.ts";
import { arrow, type Idea, type IdeaFinder, isMistake, type MoveResult, type Situation } from "../idea.ts";
import { listed } from "../phrases.ts";

export const shouldering: IdeaFinder = async (situation) => {
  const { position, result, moves, tried, line } = situation;
  const { pawn, king, rook, occupied } = position.board;
  if (pawn.isEmpty() || rook.moreThanOne() || !occupied.equals(pawn.union(king).union(rook))) return undefined;
  const steps = moves.filter(({ move }) => move.piece === "king" && !move.captured);
  const asksWhyNot = isMistake(situation);
  const right = steps.filter((step) => step.result === result && (asksWhyNot || step.san === line[0]?.san));
  const wrong = steps.filter((step) => (step.result ?? result) < result && (!asksWhyNot || step.san === tried?.san));
  for (const good of right) {
    for (const bad of wrong) {
      const idea = await compare(situation, good, bad);
      if (idea) return idea;
    }
  }
  return undefined;
};

/** The shoulder decides if the wrong step is punished only by king moves that the right step would have prevented. */
async function compare(situation: Situation, good: MoveResult, bad: MoveResult): Promise<Idea | undefined> {
  const { position, result, tables } = situation;
  const { board, turn } = position;
  const enemyKing = kingOf(board, opposite(turn));
  const isPlausible = [...board.pawn].some((pawn) => kingSteps(bad.move.to, pawn) <= kingSteps(good.move.to, pawn));
  if (kingSteps(good.move.to, enemyKing) !== 2 || !(isPlausible || isMistake(situation))) return undefined;
  const replies = await tables.moves(after(position, bad.move));
  const punishing = replies.filter((reply) => reply.result === undefined || reply.result > -result);
  const arePrevented = punishing.every(
    ({ move, result: known }) =>
      known !== undefined && move.from === enemyKing && !move.captured && kingSteps(move.to, good.move.to) === 1,
  );
  if (punishing.length === 0 || !arePrevented) return undefined;
  const squares = punishing.map(({ move }) => move.to).sort((a, b) => a - b);
  const [them, names] = [SIDE_NAMES[opposite(turn)], listed(squares.map(makeSquare))];
  const text = isMistake(situation)
    ? `It lets ${them}'s king through. ${good.san} was right, because it shoulders that king away from ${names}.`
    : `${good.san} shoulders ${them}'s king away from ${names}, which ${bad.san} would leave open.`;
  return { name: "shouldering", text, squares, arrows: [arrow("G", good.move)] };
}
