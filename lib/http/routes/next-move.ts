// The routes of the next-move function, which answers questions about one position.

import { NEXT_MOVE } from "../../api/next-move/operation.ts";
import { once } from "../../once.ts";
import { GET, GET_OR_POST, type Routes } from "../route.ts";

const exercise = once(async () => (await import("../../api/exercise/operation.ts")).EXERCISE);
const explain = once(async () => (await import("../../api/explain/operation.ts")).EXPLAIN);
const map = once(async () => (await import("../../api/map/operation.ts")).MAP);
const standard = once(async () => (await import("../../api/lichess/standard.ts")).STANDARD);
const mainline = once(async () => (await import("../../api/lichess/mainline.ts")).MAINLINE);

export const NEXT_MOVE_ROUTES = {
  "/next-move": { operation: () => NEXT_MOVE, methods: GET_OR_POST, quick: true },
  "/exercise": { operation: exercise, methods: GET_OR_POST },
  "/explain": { operation: explain, methods: GET_OR_POST },
  "/map": { operation: map, methods: GET_OR_POST },
  "/standard": { operation: standard, methods: GET, quick: true, cbor: true },
  "/standard/mainline": { operation: mainline, methods: GET, cbor: true },
} satisfies Routes;
