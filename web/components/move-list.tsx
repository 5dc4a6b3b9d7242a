/** Shows a game tree as running text, with its comments, its variations indented, and a mark on each bad move. */
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameNode, MoveNode, RootNode } from "../../lib/pgn/tree.ts";
import { numbered } from "../chess/wording.ts";
import { graded, type MoveReview } from "../service/reviews.ts";
import { Button } from "./controls.tsx";

const GRADE_MARKS: Record<string, string> = { slower: "?!", blunder: "??" };
const MARK_MEANINGS: Record<string, string> = {
  slower: "This move keeps the result, but another was better.",
  blunder: "This move changes the result.",
};
/** The marks of PGN's numeric annotation glyphs 1 to 6. */
const GLYPH_MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

interface MoveListProps {
  root: RootNode;
  reviewOf(node: MoveNode): MoveReview;
  /** The move that led to the position on the board. */
  current?: GameNode;
  /** With it, each move is a button. */
  onSelect?(node: MoveNode): void;
}

export function MoveList({ root, reviewOf, current, onSelect }: MoveListProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  // Only the list scrolls, because on a phone the page must stay with the board.
  useLayoutEffect(() => {
    const list = element.current as HTMLElement;
    const shown = list.querySelector<HTMLElement>(current ? '[aria-current="true"]' : ".move:last-of-type");
    const { offsetTop = 0, offsetHeight = 0 } = shown ?? {};
    list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
  }, [current ?? root]);

  const move = (node: MoveNode, needsNumber: boolean): VNode => {
    const review = graded(reviewOf(node));
    const grade = review?.grade ?? "";
    const mark = GRADE_MARKS[grade] ?? node.nags.map((nag) => GLYPH_MARKS[nag]).find(Boolean) ?? "";
    const label = (needsNumber || !node.number.endsWith("...") ? numbered(node) : node.san) + mark;
    if (!onSelect) return <span class={`move ${grade}`}>{label}</span>;
    const isCurrent = node === current;
    return (
      <Button
        class={`move ${grade}`}
        title={review?.reason ?? MARK_MEANINGS[grade]}
        aria-current={isCurrent}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => onSelect(node)}
      >
        {label}
      </Button>
    );
  };

  /** A move and all that follows it. As in PGN, the alternatives to a move come straight after it. */
  const line = (first: MoveNode | undefined): ComponentChildren[] => {
    const parts: ComponentChildren[] = [];
    let interrupted = true;
    for (let node = first; node; node = node.children[0]) {
      const [main, ...others] = node.parent.children;
      const variations = node === main ? others : [];
      parts.push(comment(node.commentsBefore), move(node, interrupted), " ", comment(node.comments));
      parts.push(
        variations.map((other) => (
          <div key={other} class="variation">
            {line(other)}
          </div>
        )),
      );
      interrupted = variations.length + node.comments.length > 0;
    }
    return parts;
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll the list
    <section id="moves" ref={element} aria-label="Moves played" tabIndex={0}>
      {comment(root.comments)}
      {line(root.children[0])}
    </section>
  );
}

/** Commands for programs, such as `[%clk 0:03:00]`, stay in the game but are not shown. */
function comment(texts: readonly string[]): VNode | null {
  const text = texts
    .join(" ")
    .replace(/\[%[^\]]*\]/g, "")
    .trim();
  return text ? <span class="comment">{text} </span> : null;
}
