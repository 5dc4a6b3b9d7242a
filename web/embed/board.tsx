/** A position or game in an iframe. The reader steps through it, and may play on from any move against Lucena. */

import { COLORS } from "chessops/types";
import { opposite } from "chessops/util";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { describeReview } from "../../lib/analysis/grading.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { mainline, pathTo, treeOf } from "../../lib/pgn/tree.ts";
import { gameInLink, type Line, lineOf, readNextMove, replay, upTo } from "../chess/line.ts";
import { GAME_ENDS } from "../chess/wording.ts";
import { Board } from "../components/board.tsx";
import { BoardLayout, Feedback, type Message } from "../components/layout.tsx";
import { MoveInput } from "../components/move-input.tsx";
import { MoveList } from "../components/move-list.tsx";
import { type Request, RequestStatus } from "../components/request.tsx";
import { plyTargets, Steps } from "../components/steps.tsx";
import { type Link, oneOf } from "../link.ts";
import { play } from "../service/api.ts";
import type { Review } from "../service/reviews.ts";

interface BoardState {
  line: Line;
  /** How many of the line's moves are on the board. */
  ply: number;
  /** True from the reader's move until Lucena has answered it. */
  awaitsReply?: boolean;
  /** The grade of the reader's latest move. */
  review?: Review | null;
}

export function EmbeddedBoard({ link }: { link: Link }): VNode {
  const [first] = useState<BoardState>(() => {
    const line = lineOf(gameInLink(link));
    return { line, ply: Number(link.ply ?? line.moves.length) };
  });
  const [state, setState] = useState(first);
  const { line, ply, awaitsReply, review } = state;
  const game = replay(upTo(line, ply));
  const { turn } = game.position;
  const [orientation, setOrientation] = useState(oneOf(COLORS, link.orientation) ?? turn);
  const status = game.status();
  const { root } = treeOf(replay(line));

  const show = (shown: number): void => setState({ line, ply: shown });
  const move = (written: string): void => {
    const moves = [...line.moves.slice(0, ply), readNextMove(game, written).uci];
    setState({ line: { ...line, moves }, ply: moves.length, awaitsReply: true });
  };
  const reply: Request = {
    key: line.moves.join(),
    waiting: "Lucena is thinking…",
    failed: "Your move stands, but has no answer yet.",
    async run(signal) {
      const { next, review } = await play({ ...line, press: true }, signal);
      setState({ line: next, ply: next.moves.length, review });
    },
  };

  return (
    <BoardLayout
      title={status === "ongoing" ? `${SIDE_NAMES[turn]} to move` : "Game over"}
      subtitle="Play against Lucena"
      onFlip={() => setOrientation(opposite(orientation))}
      board={<Board game={game} orientation={orientation} onMove={awaitsReply ? undefined : move} />}
    >
      <Feedback
        message={
          status === "ongoing" ? messageAbout(review) : { tone: "plain", headline: GAME_ENDS[status], detail: "" }
        }
        actions={[{ label: "Start again", run: () => setState(first), disabled: state === first }]}
      >
        <RequestStatus id="board-request" request={awaitsReply ? reply : undefined} />
      </Feedback>
      <div class="card">
        <Steps targets={plyTargets(ply, line.moves.length)} onGo={show} />
        <MoveList
          root={root}
          reviewOf={() => undefined}
          current={mainline(root)[ply - 1]}
          onSelect={(node) => show(pathTo(node).length)}
        />
        <MoveInput fen={fenOf(game.position)} onMove={move} />
      </div>
    </BoardLayout>
  );
}

function messageAbout(review: BoardState["review"]): Message {
  if (!review) return { tone: "plain", headline: "Make a move, and Lucena answers.", detail: "" };
  const tone = review.grade === "blunder" ? "bad" : review.grade === "slower" ? "doubt" : "good";
  return { tone, headline: `${review.san} – ${describeReview(review)}.`, detail: review.reason ?? "" };
}
