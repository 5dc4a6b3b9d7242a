import { button, byId, fill, reveal } from "../dom.ts";
import { numbered, showMoves } from "../move-list.ts";
import { showNote } from "../panel.ts";
import { counted, type PlayedMove, pieceCount, playedMoves } from "../rules.ts";
import { type Analysis, type Grade, type GradedLine, reviewOf, shownLine } from "../session.ts";
import { howToGetTables, MOST_PIECES, nameOfEnding } from "../words.ts";
import { goTo, sharedPlies } from "./actions.ts";

function jumpTo(ply: number): void {
  goTo(ply);
  reveal(byId("board"));
}

function showSteps({ ply }: Analysis, plies: number): void {
  for (const [id, target] of Object.entries({ first: 0, previous: ply - 1, next: ply + 1, last: plies })) {
    byId(`step-${id}`).onclick = () => goTo(target);
    byId(`step-${id}`).ariaDisabled = String(target === ply || target < 0 || target > plies);
  }
}

function showLines({ lines, shown }: Analysis): void {
  const buttons = lines.map(({ line }, index) => {
    const parting = Math.max(0, ...lines.slice(0, index).map((earlier) => sharedPlies(line, earlier.line)));
    const move = index > 0 && playedMoves(line)[parting];
    const rejoin = sharedPlies(line, (lines[shown] as GradedLine).line);
    const ariaPressed = String(index === shown);
    return button(move ? numbered(move) : "Main line", () => goTo(move ? parting + 1 : rejoin, index), { ariaPressed });
  });
  fill("lines", ...(buttons.length > 1 ? buttons : []));
}

/** Each leads to the position in which the move was chosen. */
function showLandmarks(moves: readonly PlayedMove[], grades: readonly Grade[]): void {
  const inTables = (ply: number): boolean => pieceCount((moves[ply] as PlayedMove).ending) <= MOST_PIECES;
  const first = moves.findIndex((_, ply) => inTables(ply) && reviewOf(grades[ply]));
  const blunders = moves.flatMap((move, ply) =>
    reviewOf(grades[ply])?.grade === "blunder"
      ? button(`${numbered(move)}??`, () => jumpTo(ply), { className: "blunder" })
      : [],
  );
  fill("landmarks", ...(first > 0 ? [button("Tables begin", () => jumpTo(first))] : []), ...blunders);

  const graded = grades.filter(reviewOf).length;
  const untabled = moves.filter(
    (_, ply) => inTables(ply) && (grades[ply] === "not-covered" || grades[ply] === "tablebase-unavailable"),
  );
  const ending = untabled.at(-1)?.ending;
  const sentences = [
    graded > 0 &&
      `${counted(graded, "move")} graded, ${blunders.length ? counted(blunders.length, "blunder") : "no blunder"}.`,
    ending &&
      `No tables for ${counted(untabled.length, "move")}, the last in ${nameOfEnding(ending)}. ${howToGetTables(ending)}`,
    graded === 0 && moves.length > 0 && !inTables(moves.length - 1) && "Moves are graded once seven pieces are left.",
  ];
  showNote("tally", sentences.filter(Boolean).join(" "));
}

export function showGame(analysis: Analysis, moves: readonly PlayedMove[]): void {
  const { grades } = shownLine(analysis);
  showSteps(analysis, moves.length);
  showLines(analysis);
  showMoves(moves, grades, { ply: analysis.ply, goTo });
  showLandmarks(moves, grades);
}
