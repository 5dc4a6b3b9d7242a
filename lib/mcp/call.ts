/** Answers one call of an MCP tool: it reads the arguments, runs the operation, and words a refusal for an assistant. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { MEDIA_TYPES } from "../api/formats.ts";
import type { Operation, Reply } from "../api/operation.ts";
import { choice, type Declarations, flag, readParameters } from "../api/parameter.ts";
import { BOARD, BOARD_FORMATS, POSITION } from "../api/parameters.ts";
import { RENDER } from "../api/render/operation.ts";
import type { Problem, ProblemCode } from "../problem.ts";
import type { Tool } from "./tools.ts";

type Arguments = Record<string, unknown>;
export type Ask = (operation: Operation, parameters: object) => Promise<Reply>;

/** The parameters that every tool adds to its operation's. */
export function toolParameters({ draws }: Tool): Declarations {
  return {
    format: choice(BOARD_FORMATS, draws ? "markdown" : "json", "The board to add: png for a picture, json for none."),
    full: flag("Give the whole answer, in place of a short one."),
  };
}

/** The answer as structured content and as text, followed by the board. */
export async function callTool(tool: Tool, sent: Arguments, ask: Ask): Promise<CallToolResult> {
  const { operation } = tool;
  const input = tidyArguments(sent, operation.parameters);
  const { format, full, ...parameters } = readParameters({ ...operation.parameters, ...toolParameters(tool) }, input);
  const answer = (await ask(operation, { ...parameters, format: "json" })).body as object;
  const result = full ? answer : tool.shorten(answer);
  const content: CallToolResult["content"] = [{ type: "text", text: JSON.stringify(result) }];
  if (format !== "json") {
    const given = (declared: Declarations) =>
      Object.fromEntries(Object.entries(input).filter(([name]) => name in declared));
    const board = tool.board && { markTurn: true, ...tool.board(answer, given(POSITION)), ...given(BOARD) };
    content.push(contentOf(await ask(board ? RENDER : operation, { ...(board ?? parameters), format })));
  }
  return { content, structuredContent: result };
}

/** Assistants fill optional arguments with nothing, and some clients send an array as text. */
function tidyArguments(sent: Arguments, declared: Declarations): Arguments {
  const tidy: Arguments = {};
  for (const [name, given] of Object.entries(sent)) {
    const value = declared[name]?.list && typeof given === "string" ? arrayInText(given) : given;
    if (![value].flat().every(isBlank)) tidy[name] = value;
  }
  // An empty list of moves with no other position means the starting position.
  if ("moves" in declared && sent.moves != null && !tidy.fen && !tidy.pgn) tidy.moves ??= [];
  return tidy;
}

function isBlank(value: unknown): boolean {
  return value === null || (typeof value === "string" && value.trim() === "");
}

/** Reads `["e4", "e5"]`, with either kind of quote or none. Other text stays as it is. */
function arrayInText(text: string): string | string[] {
  const items = /^\[([^[\]]*)\]$/.exec(text.trim())?.[1];
  return items?.split(",").map((item) => item.trim().replace(/^["']|["']$/g, "")) ?? text;
}

function contentOf({ format, body }: Reply): CallToolResult["content"][number] {
  if (!(body instanceof Uint8Array)) return { type: "text", text: String(body) };
  return { type: "image", mimeType: MEDIA_TYPES[format], data: Buffer.from(body).toString("base64") };
}

const SEE_LEGAL_MOVES = 'To list the legal moves, call render with the "moves" before this one.';

/** What an assistant can do next, for the problems whose detail does not say so. */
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
