/** Turns the operations into the library's typed functions, on a given set of sources. */
import type { CallOptions } from "./analysis/context.ts";
import { NO_SOURCES, type Sources } from "./analysis/sources.ts";
import type { CourseAnswer } from "./api/course/answer.ts";
import { COURSE, type CourseParameters } from "./api/course/operation.ts";
import type { ExerciseAnswer } from "./api/exercise/answer.ts";
import { EXERCISE, type ExerciseParameters } from "./api/exercise/operation.ts";
import type { ExplainAnswer } from "./api/explain/answer.ts";
import { EXPLAIN, type ExplainParameters } from "./api/explain/operation.ts";
import type { Format } from "./api/formats.ts";
import { MAINLINE } from "./api/lichess/mainline.ts";
import { STANDARD } from "./api/lichess/standard.ts";
import type { MapAnswer } from "./api/map/answer.ts";
import { MAP, type MapParameters } from "./api/map/operation.ts";
import type { NextMoveAnswer } from "./api/next-move/answer.ts";
import { NEXT_MOVE, type NextMoveParameters } from "./api/next-move/operation.ts";
import { type Operation, perform, type Reply } from "./api/operation.ts";
import type { PlayAnswer } from "./api/play/answer.ts";
import { PLAY, type PlayParameters } from "./api/play/operation.ts";
import type { RenderAnswer } from "./api/render/answer.ts";
import { RENDER, type RenderParameters } from "./api/render/operation.ts";
import { createSources, type LucenaOptions } from "./sources.ts";
import type { GameReview } from "./training/review/answer.ts";
import type { PgnSource, ReviewOptions } from "./training/review/review.ts";

type BodyOf<Name, Json> = Name extends "json" ? Json : Name extends "svg" | "png" | "gif" ? Uint8Array : string;

type ReplyFunction = (parameters?: unknown, options?: CallOptions) => Promise<Reply>;

/** An operation as a function. The type of its result follows from `format`. */
export interface LucenaFunction<Input extends { format?: Format | undefined }, Json, Default extends Format> {
  <Name extends NonNullable<Input["format"]> | Default = Default>(
    parameters?: Omit<Input, "format"> & { format?: Name },
    options?: CallOptions,
  ): Promise<BodyOf<Name, Json>>;
  /** The same call, resolving to the result with its format and how long it may be cached. */
  readonly reply: ReplyFunction;
}

export interface Lucena {
  /** Draws a position. */
  readonly render: LucenaFunction<RenderParameters, RenderAnswer, "markdown">;
  /** Ranks every legal move. */
  readonly nextMove: LucenaFunction<NextMoveParameters, NextMoveAnswer, "json">;
  /** Says why a position is won, drawn or lost, and why a move fails. */
  readonly explain: LucenaFunction<ExplainParameters, ExplainAnswer, "json">;
  /** Gives the result for each square on which one man can stand. */
  readonly map: LucenaFunction<MapParameters, MapAnswer, "json">;
  /** Replies to a move, or plays a position out. */
  readonly play: LucenaFunction<PlayParameters, PlayAnswer, "json">;
  /** Finds the endgame blunders in any number of games. */
  readonly review: (pgn: PgnSource, options?: ReviewOptions) => AsyncGenerator<GameReview>;
  /** Draws a position with a proven goal, and its solution. */
  readonly exercise: LucenaFunction<ExerciseParameters, ExerciseAnswer, "json">;
  /** Gives the lessons of the endgame course. */
  readonly course: LucenaFunction<CourseParameters, CourseAnswer, "json">;
  /** The Lichess tablebase protocol. */
  readonly lichess: { readonly standard: ReplyFunction; readonly mainline: ReplyFunction };
}

/** The library's functions on a cache, tablebase server or engine time of your choice. */
export function createLucena(options: LucenaOptions = {}): Lucena {
  const sources = createSources(options);
  return lucenaOn(() => sources);
}

export function lucenaOn(sources: () => Sources): Lucena {
  return {
    render: asFunction(RENDER, () => NO_SOURCES),
    nextMove: asFunction(NEXT_MOVE, sources),
    explain: asFunction(EXPLAIN, sources),
    map: asFunction(MAP, sources),
    play: asFunction(PLAY, sources),
    async *review(pgn, options) {
      yield* (await import("./training/review/review.ts")).review(pgn, sources(), options);
    },
    exercise: asFunction(EXERCISE, sources),
    course: asFunction(COURSE, () => NO_SOURCES),
    lichess: { standard: replyFunction(STANDARD, sources), mainline: replyFunction(MAINLINE, sources) },
  };
}

function replyFunction(operation: Operation, sources: () => Sources): ReplyFunction {
  return async (parameters = {}, options) => perform(operation, parameters, sources(), options);
}

function asFunction<Typed>(operation: Operation, sources: () => Sources): Typed {
  const reply = replyFunction(operation, sources);
  const call = async (parameters?: unknown, options?: CallOptions) => (await reply(parameters, options)).body;
  return Object.assign(call, { reply }) as Typed;
}
