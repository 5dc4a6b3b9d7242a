/**
 * Runs a request for as long as it is rendered, and shows its wait, or its failure with a Retry button.
 * A request that the service has only put off for a short while is repeated without the button.
 *
 * A view works out from its state which request it needs, and renders that. When the state moves on, the request
 * is aborted. So a late answer never overwrites what the player did since, and a reload carries on by itself.
 */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { codeOf, Failure, isRetryable, messageOf } from "../failure.ts";
import { retryDelay } from "../service/retry.ts";
import { Button, FocusKeeper } from "./controls.tsx";
import { reveal } from "./layout.tsx";

/** After a longer wait than this, a move that came by itself would take the player by surprise. */
const LONGEST_WAIT_SECONDS = 30;

export interface Request {
  /** Requests with the same key are the same request, which runs once however often it is rendered. */
  key: string;
  /** Shown while it runs. */
  waiting: string;
  /** Shown before the cause of a failure, to say what did not happen. */
  failed?: string;
  /** Shown after a success. */
  done?: string;
  run(signal: AbortSignal): Promise<void>;
}

type Status = { phase: "running" | "done" } | { phase: "failed"; message: string; error: unknown };

interface RequestStatusProps {
  id: string;
  request: Request | undefined;
  /** Shows another way to an answer, for a request that failed because the online tables did. */
  whenTablesAreDown?(retry: () => void): ComponentChildren;
}

export function RequestStatus({ id, request, whenTablesAreDown }: RequestStatusProps): VNode {
  const [retries, setRetries] = useState(0);
  return (
    <FocusKeeper id={id} class="request" aria-live="polite">
      {request && (
        <Running
          key={`${retries} ${request.key}`}
          request={request}
          whenTablesAreDown={whenTablesAreDown}
          retry={() => setRetries(retries + 1)}
        />
      )}
    </FocusKeeper>
  );
}

type RunningProps = Pick<RequestStatusProps, "whenTablesAreDown"> & { request: Request; retry(): void };

function Running({ request, retry, whenTablesAreDown }: RunningProps): VNode | null {
  const [status, setStatus] = useState<Status>({ phase: "running" });
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    request.run(signal).then(
      () => signal.aborted || setStatus({ phase: "done" }),
      (error) => signal.aborted || setStatus({ phase: "failed", message: messageOf(error), error }),
    );
    return () => controller.abort();
  }, []);

  const wait = status.phase === "failed" ? shortWaitAfter(status.error) : undefined;
  useLayoutEffect(() => {
    const timer = wait && setTimeout(retry, retryDelay(wait));
    return () => clearTimeout(timer);
  }, [wait]);

  if (status.phase === "running") return <p class="waiting">{request.waiting}</p>;
  if (status.phase !== "failed") return request.done ? <p class="faint">{request.done}</p> : null;
  return (
    <>
      <div class="failure" ref={reveal}>
        <p role="alert">
          {[request.failed, status.message, wait && "The page will ask again."].filter(Boolean).join(" ")}
        </p>
        {isRetryable(status.error) && <Button onClick={retry}>Retry</Button>}
      </div>
      {codeOf(status.error) === "tablebase-unavailable" && whenTablesAreDown?.(retry)}
    </>
  );
}

/** The seconds until a throttle opens again. Tables that are down may stay down, so they are left to the player. */
function shortWaitAfter(error: unknown): number | undefined {
  const { code, retryAfter } = error instanceof Failure ? error.details : {};
  return retryAfter && retryAfter <= LONGEST_WAIT_SECONDS && code !== "tablebase-unavailable" ? retryAfter : undefined;
}

let requestsStarted = 0;

/**
 * Holds a request that the player starts with a button. It is dropped when `context` changes,
 * because the player has then turned to something else.
 */
export function useRequest(context: unknown): [Request | undefined, (request: Omit<Request, "key">) => void] {
  const [started, setStarted] = useState<{ request: Request; context: unknown }>();
  const current = started?.context === context ? started : undefined;
  useLayoutEffect(() => {
    if (!current) setStarted(undefined);
  }, [context]);
  const start = (request: Omit<Request, "key">): void =>
    setStarted({ request: { ...request, key: String(++requestsStarted) }, context });
  return [current?.request, start];
}
