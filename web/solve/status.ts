/** Follows what the server says about solving an ending, and starts or cancels the solver. */
import { useEffect, useState } from "preact/hooks";
import type { Ending } from "../../lib/chess/ending.ts";
import { type SolveStatus, TOKEN_HEADER } from "../../lib/http/solve-status.ts";
import { storedToken } from "./token.ts";

const POLL_MS = { solving: 500, unreachable: 2000 };
const TIMEOUT_MS = 15_000;

/** A hosted site has no route for solving. */
export type Status = SolveStatus | { state: "hosted" } | { state: "unreachable" };
type Method = "GET" | "POST" | "DELETE";

let isHosted = false;

async function send(method: Method, ending: Ending, token: string): Promise<Status> {
  if (isHosted) return { state: "hosted" };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`solve?ending=${ending}`, { method, headers: { [TOKEN_HEADER]: token }, signal });
    const answer: SolveStatus | undefined = await response.json().catch(() => undefined);
    if (answer?.state) return answer;
    if (response.status >= 500) return { state: "unreachable" };
    isHosted = response.status === 404;
    return { state: "hosted" };
  } catch {
    return { state: "unreachable" };
  }
}

/** The status is undefined until the server has answered. The server keeps the job, so a reload finds it again. */
export function useSolveStatus(ending: Ending): [Status | undefined, (method: Method) => void] {
  const [status, setStatus] = useState<Status>();
  const [request, setRequest] = useState<{ method: Method; token?: string }>({ method: "GET" });
  const token = storedToken();
  useEffect(() => {
    let isCurrent = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function follow(method: Method): Promise<void> {
      const answer = await send(method, ending, token);
      if (!isCurrent) return;
      setStatus(answer);
      if (answer.state === "solving" || answer.state === "unreachable") {
        timer = setTimeout(() => follow("GET"), POLL_MS[answer.state]);
      }
    }
    // A new token means a new server, which must not be sent the player's last click again.
    follow(request.token === token ? request.method : "GET");
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [request, token]);
  return [status, (method) => setRequest({ method, token })];
}
