/**
 * Says where the kings stand in real endgames, so that an exercise looks like a game. In games of rook and pawn
 * against rook, the attacking king is within two squares of its pawn nine times in ten, and in draws the defending
 * king is in front of the pawn six times in ten. Every ending is placed by the same shares.
 */
import type { Board } from "chessops/board";
import { SquareSet } from "chessops/squareSet";
import { COLORS, type Color, type Square } from "chessops/types";
import { opposite } from "chessops/util";
import { kingOf, squaresWhere } from "../../analysis/explain/geometry.ts";
import { filesApart, kingSteps, relativeRank } from "../../analysis/placement.ts";
import { armyValue } from "../../analysis/tactics.ts";
import { armiesOf } from "../../chess/ending.ts";
import type { SeededRandom } from "./random.ts";
import type { Task } from "./task.ts";

/** These are percentages. A king that is not told to stand somewhere still does so now and then. */
const ESCORT_SHARE = 88;
const BLOCKADE_SHARE = 55;

const ESCORT_STEPS = 2;
const STEPS_FROM_PLAY = 4;

function zonesWhere(test: (centre: Square, square: Square) => boolean): SquareSet[] {
  return Array.from({ length: 64 }, (_, centre) =>
    squaresWhere((square) => test(centre, square)).reduce((zone, square) => zone.with(square), SquareSet.empty()),
  );
}

const within = (steps: number): SquareSet[] => zonesWhere((centre, square) => kingSteps(centre, square) <= steps);
const inFrontOf = (color: Color): SquareSet[] =>
  zonesWhere(
    (pawn, square) => filesApart(pawn, square) <= 1 && relativeRank(color, square) > relativeRank(color, pawn),
  );

/** For each square of a pawn or of the other king, the squares on which a king may stand. */
const ZONES = {
  escort: within(ESCORT_STEPS),
  inPlay: within(STEPS_FROM_PLAY),
  white: inFrontOf("white"),
  black: inFrontOf("black"),
};

/** The seed decides once for each exercise whether a king escorts its pawns, and whether the defender blocks them. */
export class KingZones {
  private readonly escorts: boolean;
  private readonly blockader: Color | undefined;

  constructor({ ending, goal }: Task, player: Color, random: SeededRandom) {
    const [own, other] = armiesOf(ending).map(armyValue) as [number, number];
    const weaker = own === other ? undefined : own < other ? player : opposite(player);
    this.escorts = random.below(100) < ESCORT_SHARE;
    this.blockader = goal === "draw" && random.below(100) < BLOCKADE_SHARE ? weaker : undefined;
  }

  /** Where a king belongs. Without pawns it stays in reach of the other king, if that is on the board yet. */
  zoneOf(color: Color, board: Board): SquareSet {
    const enemy = opposite(color);
    const enemyPawns = board.pieces(enemy, "pawn");
    if (color === this.blockader && enemyPawns.nonEmpty()) return around(enemyPawns, ZONES[enemy]);
    if (this.escorts && board.pieces(color, "pawn").nonEmpty()) return around(board.pawn, ZONES.escort);
    const centres = board.pawn.nonEmpty() ? board.pawn : board.pieces(enemy, "king");
    return centres.isEmpty() ? SquareSet.full() : around(centres, ZONES.inPlay);
  }

  holdKings(board: Board): boolean {
    return COLORS.every((color) => this.zoneOf(color, board).has(kingOf(board, color)));
  }
}

function around(centres: SquareSet, zones: readonly SquareSet[]): SquareSet {
  let all = SquareSet.empty();
  for (const centre of centres) all = all.union(zones[centre] as SquareSet);
  return all;
}
