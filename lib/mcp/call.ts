import type { CallToolResult } from "@modelcontextprotocol/server";
import { MEDIA_TYPES } from "../api/formats.ts";
import type { Operation, Reply } from "../api/operation.ts";
import { choice, type Declarations, flag, readParameters } from "../api/parameter.ts";
import { BOARD, BOARD_FORMATS, POSITION } from "../api/parameters.ts";
import { RENDER } from "../api/render/operation.ts";
import type { Problem, ProblemCode } from "../problem.ts";
import type { Tool } from "./tools.ts";

export type Ask = (operation: Operation, parameters: object) => Promise<Reply>;

/** The parameters that every tool adds to its operation's. */
export function extrasOf({ draws }: Tool): Declarations {
  return {
    format: choice(BOARD_FORMATS, draws ? "markdown" : "json", "The board to add: png for a picture, json for none."),
    full: flag("Give the whole answer, in place of a short one."),
  };
}

/** The answer as structured content and as text, followed by the board. */
export async function callTool(tool: Tool, input: Record<string, unknown>, ask: Ask): Promise<CallToolResult> {
  const { operation } = tool;
  const { format, full, ...parameters } = readParameters({ ...operation.parameters, ...extrasOf(tool) }, input);
  const answer = (await ask(operation, { ...parameters, format: "json" })).body as object;
  const result = full ? answer : tool.shorten(answer);
  const content: CallToolResult["content"] = [{ type: "text", text: JSON.stringify(result) }];
  if (format !== "json") {
    const given = (declared: Declarations) =>
      Object.fromEntries(Object.entries(input).filter(([name]) => name in declared));
    const board = { markTurn: true, ...tool.board(answer, given(POSITION)), ...given(BOARD), format };
    content.push(contentOf(await ask(RENDER, board)));
  }
  return { content, structuredContent: result };
}

function contentOf({ format, body }: Reply): CallToolResult["content"][number] {
  if (!(body instanceof Uint8Array)) return { type: "text", text: String(body) };
  return { type: "image", mimeType: MEDIA_TYPES[format], data: Buffer.from(body).toString("base64") };
}

const SEE_LEGAL_MOVES = 'To list the legal moves, call render with the "moves" before this one.';

/** For the problems whose detail names only the fault. */
const REMEDIES: Partial<Record<ProblemCode, string>> = {
  "malformed-fen": 'A FEN looks like "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", with ranks from 8 to 1. Or give "moves" alone.',
  "illegal-position": "Call render to see the board that this FEN describes.",
  "illegal-move": SEE_LEGAL_MOVES,
  "malformed-move": SEE_LEGAL_MOVES,
};

export function refusalOf({ code, detail, retryAfter }: Problem): CallToolResult {
  const remedy = retryAfter === undefined ? REMEDIES[code] : `Make the same call again in ${retryAfter} s.`;
  return { isError: true, content: [{ type: "text", text: remedy ? `${detail} ${remedy}` : detail }] };
}
