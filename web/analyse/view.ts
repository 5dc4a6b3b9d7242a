import type { Review, Verdicts } from "../api.ts";
import { arrow, showPosition } from "../board.ts";
import { button, byId, fill } from "../dom.ts";
import { errands } from "../errand.ts";
import { numbered, showMoves } from "../move-list.ts";
import { type Message, showHeading, showMessage, showNote } from "../panel.ts";
import { type PlayedMove, type Position, playedMoves, positionAfter, RESULT_RANGE, SIDE_NAMES } from "../rules.ts";
import { type Analysis, type Grade, type GradedLine, lineOnBoard, reviewOf, shownLine } from "../session.ts";
import { capitalised, counted, ENDS, howToGetTables, MOST_PIECES, nameOfEnding, piecesIn } from "../words.ts";
import { goTo, playBestMove, playInAnalysis, sharedPlies, trainFromHere } from "./actions.ts";
import { showVerdicts } from "./verdict-table.ts";
import { knownVerdicts } from "./verdicts.ts";

const onMove = (uci: string): void => errands.move.attempt(() => playInAnalysis(uci));

function describeBlunder(move: PlayedMove, { before, after, better }: Review): string {
  const harm = RESULT_RANGE[after][1] < 0 ? "loses" : "lets the win slip";
  return `${numbered(move)} ${harm}: ${better} ${RESULT_RANGE[before][0] > 0 ? "wins" : "holds"}.`;
}

function messageOf({ status, turn }: Position, verdicts: Verdicts | undefined, blunder: string): Message {
  const headline = status === "ongoing" ? (verdicts?.summary ?? `${SIDE_NAMES[turn]} to move.`) : ENDS[status];
  return { tone: blunder ? "bad" : "plain", headline, detail: blunder };
}

function noteOn({ ending }: Position, verdicts: Verdicts | undefined): string {
  if (!verdicts || verdicts.exact) return verdicts?.reason ? "Some moves have no certain verdict." : "";
  return `This is an estimate: Lucena has no tables for this ending. ${howToGetTables(ending)}`;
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
  const inTables = (ply: number): boolean => piecesIn((moves[ply] as PlayedMove).ending) <= MOST_PIECES;
  const first = moves.findIndex((_, ply) => inTables(ply) && reviewOf(grades[ply]));
  const blunders = moves.flatMap((move, ply) =>
    reviewOf(grades[ply])?.grade === "blunder"
      ? button(`${numbered(move)}??`, () => goTo(ply), { className: "blunder" })
      : [],
  );
  fill("landmarks", ...(first > 0 ? [button("Tables begin", () => goTo(first))] : []), ...blunders);

  const graded = grades.filter(reviewOf).length;
  const untabled = moves.filter((_, ply) => inTables(ply) && typeof grades[ply] === "string" && grades[ply] !== "time");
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

export function showAnalysis(analysis: Analysis): void {
  const { title, orientation, ply } = analysis;
  const { line, grades } = shownLine(analysis);
  const here = lineOnBoard(analysis);
  const [position, moves, verdicts] = [positionAfter(here), playedMoves(line), knownVerdicts(here)];
  const blunderAt = [ply, ply - 1].find((index) => reviewOf(grades[index])?.grade === "blunder");
  const blunder =
    blunderAt === undefined ? "" : describeBlunder(moves[blunderAt] as PlayedMove, grades[blunderAt] as Review);

  const marks = verdicts?.move ? [arrow(verdicts.move.uci, verdicts.exact ? "green" : "yellow")] : [];
  if (blunderAt === ply) marks.push(arrow(line.moves[ply] as string, "red"));
  const material = piecesIn(position.ending) <= MOST_PIECES ? [capitalised(nameOfEnding(position.ending))] : [];
  showHeading(title, [`${SIDE_NAMES[position.turn]} to move`, ...material].join(" · "));
  showPosition({ position, orientation, marks, onMove });
  showMessage(messageOf(position, verdicts, blunder));
  fill(
    "actions",
    button("Play best move", playBestMove, { ariaDisabled: String(!verdicts?.move), className: "repeatable" }),
    button("Train from here", () => errands.next.attempt(trainFromHere)),
  );
  showNote("note", noteOn(position, verdicts));
  showSteps(analysis, moves.length);
  showLines(analysis);
  showMoves(moves, grades, { ply, goTo });
  showLandmarks(moves, grades);
  showVerdicts(verdicts, onMove);
}
