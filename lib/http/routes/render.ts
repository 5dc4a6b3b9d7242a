import { boardImage, RENDER } from "../../api/render/operation.ts";
import { fromBoardImage } from "../board-image.ts";
import { OPEN_API, PAGE, pageHeaders } from "../documents.ts";
import { GET, GET_OR_POST, type Routes } from "./route.ts";

export const RENDER_ROUTES = {
  "/render": { operation: RENDER, methods: GET_OR_POST },
  "/board.svg": { operation: boardImage("svg"), methods: GET, dialect: fromBoardImage },
  "/board.png": { operation: boardImage("png"), methods: GET, dialect: fromBoardImage },
  "/": { operation: PAGE, methods: GET, headers: pageHeaders },
  "/openapi.json": { operation: OPEN_API, methods: GET },
} satisfies Routes;
