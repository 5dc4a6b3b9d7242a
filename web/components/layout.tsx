/** The pieces that a view is laid out with: a heading, a board, and cards beside or under it. */
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { type Action, Actions, Button } from "./controls.tsx";

interface BoardLayoutProps {
  title: string;
  subtitle: string;
  /** Further buttons for the heading. */
  tools?: ComponentChildren;
  onFlip?(): void;
  board: ComponentChildren;
  children: ComponentChildren;
}

export function useDocumentTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · Lucena`;
  }, [title]);
}

export function BoardLayout({ title, subtitle, tools, onFlip, board, children }: BoardLayoutProps): VNode {
  useDocumentTitle(title);
  return (
    <div class="board-layout">
      <div id="heading">
        <div>
          <h2 id="title">{title}</h2>
          <p id="subtitle">{subtitle}</p>
        </div>
        {tools}
        <Button onClick={() => onFlip?.()} disabled={!onFlip}>
          Flip
        </Button>
      </div>
      <div id="stage">{board}</div>
      <div id="side">{children}</div>
    </div>
  );
}

/** The layout of a board whose position has not come yet. */
export function Waiting(props: Omit<BoardLayoutProps, "board" | "onFlip">): VNode {
  return <BoardLayout {...props} board={<div class="empty-board" />} />;
}

/** The heading of a view without a board. Its children are buttons. */
export function PageHeading(props: { title: string; subtitle: string; children?: ComponentChildren }): VNode {
  const { title, subtitle, children } = props;
  useDocumentTitle(title);
  return (
    <div class="page-heading">
      <div>
        <h2>{title}</h2>
        <p class="faint">{subtitle}</p>
      </div>
      {children && <div class="row chips">{children}</div>}
    </div>
  );
}

export function Card({ id, title, children }: { id?: string; title: string; children: ComponentChildren }): VNode {
  const titleId = useId();
  return (
    <section id={id} class="card" aria-labelledby={titleId}>
      <h3 id={titleId}>{title}</h3>
      {children}
    </section>
  );
}

export interface Message {
  tone: "plain" | "good" | "doubt" | "bad";
  headline: string;
  detail: string;
}

interface FeedbackProps {
  message: Message;
  actions: readonly Action[];
  /** Fine print under the message. */
  note?: string;
  children?: ComponentChildren;
}

/** The card next to the board, which says how things stand and offers what to do next. */
export function Feedback({ message, actions, note, children }: FeedbackProps): VNode {
  return (
    <section id="feedback" class={`card ${message.tone}`} aria-label="This position">
      <Actions actions={actions} />
      <p id="message" role="status">
        <strong>{message.headline}</strong> <span>{message.detail}</span>
      </p>
      {children}
      <p id="note" class="faint">
        {note}
      </p>
    </section>
  );
}

/** Scrolls an element into view when it first appears. Pass it as the element's `ref`. */
export function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
