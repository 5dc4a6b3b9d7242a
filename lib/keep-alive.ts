// HTTP agents for the AWS clients, which reuse connections without trusting old ones.
// Lambda drops idle connections without telling the process, and a request sent on one hangs or is reset.

import { type ClientRequest, Agent as HttpAgent } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import type { Socket } from "node:net";

export const IDLE_LIMIT_MS = 4000;

/** Node calls `addRequest` to find a socket for each request, but its types leave the method out. */
type PoolingAgent = HttpAgent & { addRequest(request: ClientRequest, ...options: unknown[]): void };

/** Returns the agents in the shape of an AWS client's `requestHandler` option. */
export function keepAliveAgents(maxSockets: number): { httpAgent: HttpAgent; httpsAgent: HttpsAgent } {
  const options = { keepAlive: true, maxSockets };
  return { httpAgent: withIdleLimit(new HttpAgent(options)), httpsAgent: withIdleLimit(new HttpsAgent(options)) };
}

/** A socket's age is checked when it is about to be used, because no timer runs while the process is frozen. */
function withIdleLimit<Agent extends HttpAgent>(agent: Agent): Agent {
  const idleSince = new WeakMap<Socket, number>();
  agent.on("free", (socket: Socket) => idleSince.set(socket, Date.now()));

  function closeSocketsIdleFor(milliseconds: number): void {
    for (const socket of Object.values(agent.freeSockets).flatMap((sockets) => sockets ?? [])) {
      if (Date.now() - (idleSince.get(socket) ?? 0) >= milliseconds) socket.destroy();
    }
  }

  const addRequest = (agent as HttpAgent as PoolingAgent).addRequest.bind(agent);
  return Object.assign(agent, {
    addRequest(request: ClientRequest, ...options: unknown[]): void {
      closeSocketsIdleFor(IDLE_LIMIT_MS);
      // When one kept socket is dead, the others usually are too, and the client's retry must not get one of them.
      request.once("error", () => request.reusedSocket && closeSocketsIdleFor(0));
      addRequest(request, ...options);
    },
  });
}
