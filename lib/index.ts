/** The package's entry point: the library's functions on the default sources, and their types. */
import { lucenaOn } from "./lucena.ts";
import { once } from "./once.ts";
import { createSources } from "./sources.ts";

export type { Category } from "./analysis/category.ts";
export type { CallOptions } from "./analysis/context.ts";
export type { Observer } from "./analysis/observer.ts";
export type { CourseAnswer, LessonAnswer } from "./api/course/answer.ts";
export type { CourseParameters } from "./api/course/operation.ts";
export type { ExerciseAnswer } from "./api/exercise/answer.ts";
export type { ExerciseParameters } from "./api/exercise/operation.ts";
export type { ExplainAnswer } from "./api/explain/answer.ts";
export type { ExplainParameters } from "./api/explain/operation.ts";
export type { MapAnswer } from "./api/map/answer.ts";
export type { MapParameters } from "./api/map/operation.ts";
export type { NextMoveAnswer } from "./api/next-move/answer.ts";
export type { NextMoveParameters } from "./api/next-move/operation.ts";
export type { Reply } from "./api/operation.ts";
export type { PlayAnswer } from "./api/play/answer.ts";
export type { PlayParameters } from "./api/play/operation.ts";
export type { RenderAnswer } from "./api/render/answer.ts";
export type { RenderParameters } from "./api/render/operation.ts";
export { createLucena, type Lucena } from "./lucena.ts";
export { Problem, type ProblemCode } from "./problem.ts";
export type { LucenaOptions } from "./sources.ts";
export type { Cache, CacheItem } from "./tablebase/cache/cache.ts";
export { type DynamoDbOptions, dynamoDbCache } from "./tablebase/cache/dynamodb.ts";
export type { GameReview } from "./training/review/answer.ts";
export type { PgnSource, ReviewOptions } from "./training/review/review.ts";

/** The sources are built on first use, so that a program can set `TABLEBASE_URL` after its imports. */
export const { render, nextMove, explain, map, play, review, exercise, course } = lucenaOn(once(createSources));
