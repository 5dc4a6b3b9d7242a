// All routes together, for the stack, the local server and OpenAPI. A function bundles only its own routes.

import { NEXT_MOVE_ROUTES } from "./next-move.ts";
import { PLAY_ROUTES } from "./play.ts";
import { RENDER_ROUTES } from "./render.ts";

const ROUTES_BY_FUNCTION = { render: RENDER_ROUTES, "next-move": NEXT_MOVE_ROUTES, play: PLAY_ROUTES };

export type FunctionName = keyof typeof ROUTES_BY_FUNCTION;
export const FUNCTION_NAMES = Object.keys(ROUTES_BY_FUNCTION) as FunctionName[];

export const ROUTES = { ...RENDER_ROUTES, ...NEXT_MOVE_ROUTES, ...PLAY_ROUTES };
export type Path = keyof typeof ROUTES;

/** The render function also answers unknown paths, with a 404. */
export function functionAt(path: string): FunctionName {
  return FUNCTION_NAMES.find((name) => Object.hasOwn(ROUTES_BY_FUNCTION[name], path)) ?? "render";
}
