/** The MCP tools. Each is an operation with a description for an assistant, and a short result that saves tokens. */
import * as v from "valibot";
import { type CourseAnswer, LessonAnswer } from "../api/course/answer.ts";
import { COURSE } from "../api/course/operation.ts";
import { ExerciseAnswer } from "../api/exercise/answer.ts";
import { EXERCISE } from "../api/exercise/operation.ts";
import { ExplainAnswer } from "../api/explain/answer.ts";
import { EXPLAIN, marksOf } from "../api/explain/operation.ts";
import { about, integer } from "../api/fields.ts";
import { MapAnswer } from "../api/map/answer.ts";
import { MAP } from "../api/map/operation.ts";
import { NextMoveAnswer } from "../api/next-move/answer.ts";
import { NEXT_MOVE } from "../api/next-move/operation.ts";
import type { Operation } from "../api/operation.ts";
import type { Parsed } from "../api/parameter.ts";
import type { POSITION } from "../api/parameters.ts";
import { PlayAnswer } from "../api/play/answer.ts";
import { PLAY } from "../api/play/operation.ts";
import { RenderAnswer } from "../api/render/answer.ts";
import { RENDER, type RenderParameters } from "../api/render/operation.ts";

export type Position = Partial<Parsed<typeof POSITION>>;

export interface Tool<Answer = object> {
  readonly title: string;
  readonly description: string;
  readonly operation: Operation;
  /** The parameters in the tool's schema. The operation's other parameters are accepted too. */
  readonly listed: readonly string[];
  /** Whether the result has a board by default. */
  readonly draws?: true;
  /** The schema of the short result. The whole answer matches it too. */
  readonly result: v.GenericSchema;
  shorten(answer: Answer): object;
  /** The parameters for drawing the board that goes with an answer. Without them the operation draws its own. */
  board?(answer: Answer, asked: Position): RenderParameters;
}

const BEST_MOVES = 5;

const render: Tool<RenderAnswer> = {
  title: "Show a chess position",
  description:
    "Draws a chess position and lists its legal moves. Use it to show a board, to get the FEN after some moves, or " +
    "to check that a move or position is legal, instead of following the pieces in your head. It judges no move.",
  operation: RENDER,
  listed: ["fen", "moves", "pgn", "orientation", "arrows"],
  draws: true,
  result: v.object(v.pick(RenderAnswer, ["fen", "turn", "status", "legal", "reasons", "moves"]).entries),
  shorten: ({ fen, turn, status, legal, reasons, moves }) => ({ fen, turn, status, legal, reasons, moves }),
  board: (_, asked) => asked,
};

const nextMove: Tool<NextMoveAnswer> = {
  title: "Find the best chess move",
  description:
    "Gives the best moves in a chess position, and who wins. Use it before you recommend or judge any move. Where " +
    "exact is true the verdict is proven, usually with 7 pieces or fewer. Otherwise it is Stockfish's estimate: say " +
    "so. Give the game's moves where you have them, as repetitions can change the verdict.",
  operation: NEXT_MOVE,
  listed: ["fen", "moves", "pgn"],
  result: v.object({
    ...NextMoveAnswer.entries,
    moves: about(NextMoveAnswer.entries.moves, `The best ${BEST_MOVES} moves, or with full all of them.`),
    otherMoves: v.optional(about(integer, "How many legal moves are left out. They may be as good as the last.")),
  }),
  shorten: (answer) => ({
    ...answer,
    moves: answer.moves.slice(0, BEST_MOVES),
    otherMoves: answer.moves.slice(BEST_MOVES).length,
  }),
  board: ({ move, exact }, asked) => ({ ...asked, arrows: move ? (exact ? "G" : "Y") + move.uci.slice(0, 4) : [] }),
};

const explain: Tool<ExplainAnswer> = {
  title: "Explain a chess endgame",
  description:
    "Says why an endgame is won, drawn or lost: the idea that decides, the threat, and a line that shows the point. " +
    "With try it says why that move works or fails. Every statement is checked against the tablebases, so use it " +
    "to teach, instead of giving reasons of your own. It needs 7 pieces or fewer.",
  operation: EXPLAIN,
  listed: ["fen", "moves", "pgn", "try"],
  result: v.object({
    ...ExplainAnswer.entries,
    moves: about(ExplainAnswer.entries.moves, "The moves that keep the result, or with full all of them."),
  }),
  shorten: (answer) => ({ ...answer, moves: answer.moves.filter(({ category }) => category === answer.category) }),
  board: (answer, asked) => ({ ...asked, arrows: marksOf(answer) }),
};

const map: Tool<MapAnswer> = {
  title: "Map where a chess piece must stand",
  description:
    "Puts one piece of an endgame on every square in turn, and gives the proven result for the side to move. Use " +
    "it to teach a zone, such as the square of the pawn or where a king must stand to draw.",
  operation: MAP,
  listed: ["fen", "moves", "piece"],
  draws: true,
  result: MapAnswer,
  shorten: (answer) => answer,
};

const play: Tool<PlayAnswer> = {
  title: "Play chess",
  description:
    "Answers the user's move in a chess game and, in an endgame, grades it. Use it to be the opponent or, with " +
    'plies "all", to show how an ending is won. It keeps no state: to carry on, pass the fen and moves of the ' +
    "result's \"next\", with the user's new move added. With no position it starts a game.",
  operation: PLAY,
  listed: ["fen", "moves", "pgn", "plies", "level"],
  result: v.object({
    ...v.omit(PlayAnswer, ["start", "board", "pgn"]).entries,
    moves: about(PlayAnswer.entries.moves, "The moves that were played or graded now, or with full the whole game."),
  }),
  shorten: ({ start: _start, board: _board, pgn: _pgn, moves, ...rest }) => ({
    ...rest,
    moves: moves.filter(({ by, review }) => by === "service" || review),
  }),
  board: ({ next }) => next,
};

const exercise: Tool<ExerciseAnswer> = {
  title: "Set an endgame exercise",
  description:
    "Gives an endgame position with a proven goal, and its solution. Use it when the user wants a puzzle or " +
    "practice, instead of making one up. Keep the solution to yourself, and pass the user's moves to play.",
  operation: EXERCISE,
  listed: ["ending", "goal", "difficulty", "lesson", "seed"],
  result: v.object({
    ...ExerciseAnswer.entries,
    solution: v.object(v.omit(ExerciseAnswer.entries.solution, ["moves"]).entries),
  }),
  shorten: ({ solution: { summary, keeps }, ...task }) => ({ ...task, solution: { summary, keeps } }),
  board: ({ fen }) => ({ fen }),
};

const course: Tool<CourseAnswer> = {
  title: "Read an endgame lesson",
  description:
    "Lists the lessons of an endgame course or, given an id, returns that lesson with its proven main line. Use it " +
    "to teach an ending. Then call exercise with the lesson's id, and give play its answer's lesson.line as line.",
  operation: COURSE,
  listed: ["lesson"],
  result: v.object({
    lessons: v.array(
      v.object({ ...v.partial(LessonAnswer).entries, ...v.pick(LessonAnswer, ["id", "chapter", "title"]).entries }),
    ),
  }),
  shorten: ({ lessons }) => ({
    lessons: lessons.map(({ map: _map, ...lesson }) =>
      lessons.length === 1 ? lesson : { id: lesson.id, chapter: lesson.chapter, title: lesson.title },
    ),
  }),
};

export const TOOLS: Readonly<Record<string, Tool>> = {
  render,
  next_move: nextMove,
  explain,
  map,
  play,
  exercise,
  course,
};
