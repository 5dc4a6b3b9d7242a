// The routes of the play function, which runs the requests that can take seconds.

import { PLAY } from "../../api/play/operation.ts";
import { GET_OR_POST, type Routes } from "../route.ts";

export const PLAY_ROUTES = {
  "/play": { operation: () => PLAY, methods: GET_OR_POST, quick: true },
  "/review": { operation: async () => (await import("../../api/review/operation.ts")).REVIEW, methods: ["POST"] },
  "/mcp": { respond: async (...call) => (await import("../mcp.ts")).mcpResponse(...call), methods: ["POST"] },
} satisfies Routes;
