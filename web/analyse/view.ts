import type { Review, Verdicts } from "../api.ts";
import { arrow, showPosition } from "../board.ts";
import { button, byId, fill } from "../dom.ts";
import { errands } from "../errand.ts";
import { numbered } from "../move-list.ts";
import { type Message, showHeading, showMessage, showNote } from "../panel.ts";
import {
  canonical,
  type PlayedMove,
  type Position,
  pieceCount,
  playedMoves,
  positionAfter,
  RESULT_RANGE,
  SIDE_NAMES,
} from "../rules.ts";
import { type Analysis, lineOnBoard, reviewOf, shownLine } from "../session.ts";
import { capitalised, ENDS, howToGetTables, MOST_PIECES, nameOfEnding } from "../words.ts";
import { playBestMove, playInAnalysis, trainFromHere } from "./actions.ts";
import { showGame } from "./game-view.ts";
import { showVerdicts } from "./verdict-table.ts";
import { knownVerdicts } from "./verdicts.ts";

const onMove = (uci: string): void => errands.move.attempt(() => playInAnalysis(uci));

function describeBlunder(move: PlayedMove, { before, after, better }: Review): string {
  const harm = RESULT_RANGE[after][1] < 0 ? "loses" : "lets the win slip";
  return `${numbered(move)} ${harm}: ${better} ${RESULT_RANGE[before][0] > 0 ? "would win" : "would hold"}.`;
}

function messageOf({ status, turn }: Position, verdicts: Verdicts | undefined, blunder: string): Message {
  const verdict = status === "ongoing" ? (verdicts?.summary ?? `${SIDE_NAMES[turn]} to move.`) : ENDS[status];
  return blunder
    ? { tone: "bad", headline: blunder, detail: verdict }
    : { tone: "plain", headline: verdict, detail: "" };
}

function noteOn({ ending }: Position, verdicts: Verdicts | undefined): string {
  if (!verdicts || verdicts.exact) return verdicts?.reason ? "Some moves have no certain verdict." : "";
  return `This is an estimate: Lucena has no tables for this ending. ${howToGetTables(ending)}`;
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
  const material =
    pieceCount(position.ending) <= MOST_PIECES ? [capitalised(nameOfEnding(canonical(position.ending)))] : [];
  showHeading(title, [`${SIDE_NAMES[position.turn]} to move`, ...material].join(" · "));
  showPosition({ position, orientation, marks, onMove });
  showMessage(messageOf(position, verdicts, blunder));
  fill(
    "actions",
    button("Play best move", playBestMove, { ariaDisabled: String(!verdicts?.move), className: "repeatable" }),
    button("Train from here", () => errands.next.attempt(trainFromHere)),
  );
  showNote("note", noteOn(position, verdicts));
  showGame(analysis, moves);
  showVerdicts(verdicts, onMove);
  byId("verdicts").hidden = position.legalMoves.length === 0;
}
