import { PLAY } from "../../api/play/operation.ts";
import { GET_OR_POST, type Protocol, type Routes } from "./route.ts";

const mcp: Protocol = async (...call) => (await import("../mcp.ts")).mcpResponse(...call);

export const PLAY_ROUTES = {
  "/play": { operation: PLAY, methods: GET_OR_POST },
  "/mcp": { operation: mcp, methods: ["POST"] },
} satisfies Routes;
