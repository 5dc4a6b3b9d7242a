import { EXERCISE } from "../api/exercise/operation.ts";
import { MAINLINE } from "../api/lichess/mainline.ts";
import { STANDARD } from "../api/lichess/standard.ts";
import { NEXT_MOVE } from "../api/next-move/operation.ts";
import type { Operation } from "../api/operation.ts";
import { PLAY } from "../api/play/operation.ts";
import { boardImage, RENDER } from "../api/render/operation.ts";
import { fromBoardImage } from "./board-image.ts";
import { OPEN_API, PAGE, pageHeaders } from "./documents.ts";
import type { Dialect } from "./request.ts";

export const FUNCTION_NAMES = ["render", "next-move", "play"] as const;
export type FunctionName = (typeof FUNCTION_NAMES)[number];

/** Serves the paths that no route has, with the 404. */
export const DEFAULT_FUNCTION: FunctionName = "render";

export interface Route {
  /** `mcp` stands for whichever operation a message of that protocol calls. */
  readonly operation: Operation | "mcp";
  readonly function: FunctionName;
  /** HEAD works wherever GET does. */
  readonly methods: readonly ("GET" | "POST")[];
  /** Whether `Accept` can choose CBOR in place of JSON. */
  readonly cbor?: true;
  readonly dialect?: Dialect;
  headers?(): Record<string, string>;
}

const GET = ["GET"] as const;
const GET_OR_POST = ["GET", "POST"] as const;

/** Where each operation is served. The handlers, the stack, the local server and OpenAPI all follow from this. */
export const ROUTES = {
  "/render": { operation: RENDER, function: "render", methods: GET_OR_POST },
  "/board.svg": { operation: boardImage("svg"), function: "render", methods: GET, dialect: fromBoardImage },
  "/board.png": { operation: boardImage("png"), function: "render", methods: GET, dialect: fromBoardImage },
  "/next-move": { operation: NEXT_MOVE, function: "next-move", methods: GET_OR_POST },
  "/exercise": { operation: EXERCISE, function: "next-move", methods: GET_OR_POST },
  "/standard": { operation: STANDARD, function: "next-move", methods: GET, cbor: true },
  "/standard/mainline": { operation: MAINLINE, function: "next-move", methods: GET, cbor: true },
  "/play": { operation: PLAY, function: "play", methods: GET_OR_POST },
  "/mcp": { operation: "mcp", function: "play", methods: ["POST"] },
  "/": { operation: PAGE, function: "render", methods: GET, headers: pageHeaders },
  "/openapi.json": { operation: OPEN_API, function: "render", methods: GET },
} as const satisfies Record<string, Route>;

export type Path = keyof typeof ROUTES;

export function routeAt(path: string): Route | undefined {
  return Object.hasOwn(ROUTES, path) ? ROUTES[path as Path] : undefined;
}
