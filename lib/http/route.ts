// A route ties a path to an operation. Each of the three functions has a table of routes in routes/.

import type { APIGatewayProxyEventV2 } from "aws-lambda";
import type { Operation, Reply } from "../api/operation.ts";
import type { QueryTranslator } from "./request.ts";
import type { Response } from "./response.ts";

interface CommonRoute {
  /** HEAD works wherever GET does. */
  readonly methods: readonly ("GET" | "POST")[];
}

export interface OperationRoute extends CommonRoute {
  /** Gives the operation. Import it on demand, so that a cold start loads only what its request uses. */
  operation(): Operation | Promise<Operation>;
  /**
   * Set this if the operation takes about a millisecond for one position. `lucena serve` answers such requests on
   * its main thread, and all others on worker threads.
   */
  readonly quick?: true;
  /** Whether `Accept` can choose CBOR in place of JSON. */
  readonly cbor?: true;
  /** Whether the reply is large enough to be worth compressing. */
  readonly gzip?: true;
  readonly translateQuery?: QueryTranslator;
  /** Adds what only the request can tell, such as the address from `publicUrlOf`, to the operation's reply. */
  amend?(reply: Reply, event: APIGatewayProxyEventV2): Reply | Promise<Reply>;
  headers?(): Promise<Record<string, string>>;
}

/** Checks parameters and runs an operation on them, within the request's limits. */
export type RunOperation = (operation: Operation, input: unknown) => Promise<Reply>;

/** A route with a protocol of its own, whose messages say which operation to run. */
export interface ProtocolRoute extends CommonRoute {
  respond(event: APIGatewayProxyEventV2, run: RunOperation, onError: (error: unknown) => void): Promise<Response>;
}

export type Route = OperationRoute | ProtocolRoute;

/** The keys are paths. */
export type Routes = Readonly<Record<string, Route>>;

export const GET = ["GET"] as const;
export const GET_OR_POST = ["GET", "POST"] as const;

export function routeIn(routes: Routes, path: string): Route | undefined {
  return Object.hasOwn(routes, path) ? routes[path] : undefined;
}
