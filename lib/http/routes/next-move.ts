import { EXERCISE } from "../../api/exercise/operation.ts";
import { MAINLINE } from "../../api/lichess/mainline.ts";
import { STANDARD } from "../../api/lichess/standard.ts";
import { NEXT_MOVE } from "../../api/next-move/operation.ts";
import { GET, GET_OR_POST, type Routes } from "./route.ts";

export const NEXT_MOVE_ROUTES = {
  "/next-move": { operation: NEXT_MOVE, methods: GET_OR_POST },
  "/exercise": { operation: EXERCISE, methods: GET_OR_POST },
  "/standard": { operation: STANDARD, methods: GET, cbor: true },
  "/standard/mainline": { operation: MAINLINE, methods: GET, cbor: true },
} satisfies Routes;
