import type { APIGatewayProxyEventV2 } from "aws-lambda";
import type { Operation, Reply } from "../../api/operation.ts";
import type { Dialect } from "../request.ts";
import type { Response } from "../response.ts";

/** Answers in a protocol of its own, whose messages say which operation to run. */
export type Protocol = (
  event: APIGatewayProxyEventV2,
  run: (operation: Operation, input: unknown) => Promise<Reply>,
  onError: (error: unknown) => void,
) => Promise<Response>;

export interface Route {
  readonly operation: Operation | Protocol;
  /** HEAD works wherever GET does. */
  readonly methods: readonly ("GET" | "POST")[];
  /** Whether `Accept` can choose CBOR in place of JSON. */
  readonly cbor?: true;
  readonly dialect?: Dialect;
  headers?(): Promise<Record<string, string>>;
}

/** By path. */
export type Routes = Readonly<Record<string, Route>>;

export const GET = ["GET"] as const;
export const GET_OR_POST = ["GET", "POST"] as const;

export function routeIn(routes: Routes, path: string): Route | undefined {
  return Object.hasOwn(routes, path) ? routes[path] : undefined;
}
