/**
 * Plays one exercise: the board, the feedback, the hints and the moves.
 * It knows nothing of stored progress or of the address, so any page can use it.
 */
import type { DrawShape } from "@lichess-org/chessground/draw";
import { opposite } from "chessops/util";
import type { ComponentChildren, VNode } from "preact";
import { endingOf } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { pathTo, treeOf } from "../../lib/pgn/tree.ts";
import { readNextMove, replay } from "../chess/line.ts";
import { howToGetTables } from "../chess/wording.ts";
import { arrow, Board, circle } from "../components/board.tsx";
import type { Action } from "../components/controls.tsx";
import { BoardLayout, Feedback } from "../components/layout.tsx";
import { MoveInput } from "../components/move-input.tsx";
import { MoveList } from "../components/move-list.tsx";
import { RequestStatus } from "../components/request.tsx";
import { Failure } from "../failure.ts";
import { type Attempt, isPlayersTurn, lastPlayerPly, type Outcome, outcomeOf, playMove, takeBack } from "./attempt.ts";
import { messageAbout } from "./message.ts";
import { type AttemptEvents, requestFor } from "./requests.ts";

interface PlayerProps extends AttemptEvents {
  attempt: Attempt;
  subtitle: string;
  /** The headline before the first move. */
  greeting?: string;
  /** It gives the answer away, so it is shown only with a hint or after a success. */
  idea?: string;
  onNext(): void;
  onAnalyse(): void;
  /** Further buttons for the heading. */
  tools?: ComponentChildren;
  /** Shown with the feedback, such as the wait for the next exercise. */
  status?: ComponentChildren;
  /** Further cards. */
  children?: ComponentChildren;
}

export function ExercisePlayer(props: PlayerProps): VNode {
  const { attempt, subtitle, greeting = "Your move.", idea, onChange, tools, status, children } = props;
  const { exercise, line, reviews, orientation, proof, hint } = attempt;
  const game = replay(line);
  const outcome = outcomeOf(attempt);
  const mayMove = !outcome && isPlayersTurn(attempt);

  const move = (written: string): void => {
    if (!mayMove) throw new Failure(outcome ? "This game is over." : "It is Lucena's move.");
    onChange(playMove(attempt, readNextMove(game, written).uci));
  };
  const notes = [
    idea && (hint || outcome === "solved") && `The idea: ${idea}`,
    proof === "no-tables" &&
      !outcome &&
      `This ending cannot be graded here, so you are playing the engine. ${howToGetTables(endingOf(game.position.board))}`,
  ];

  return (
    <BoardLayout
      title={`${exercise.goal === "win" ? "Win" : "Hold the draw"} with ${SIDE_NAMES[game.start.turn]}`}
      subtitle={subtitle}
      tools={tools}
      onFlip={() => onChange({ orientation: opposite(orientation) })}
      board={
        <Board
          game={game}
          orientation={orientation}
          shapes={shapesOf(attempt, outcome)}
          onMove={mayMove ? move : undefined}
        />
      }
    >
      <Feedback
        message={messageAbout(attempt, game, greeting)}
        actions={actionsOf(props, outcome)}
        note={notes.filter(Boolean).join(" ")}
      >
        {status}
        <RequestStatus id="board-request" request={requestFor(attempt, props)} />
      </Feedback>
      <div class="card">
        <MoveList root={treeOf(game).root} reviewOf={(node) => reviews[pathTo(node).length - 1]} />
        <MoveInput fen={fenOf(game.position)} onMove={move} />
      </div>
      {children}
    </BoardLayout>
  );
}

function shapesOf(attempt: Attempt, outcome: Outcome | undefined): DrawShape[] {
  const { hint, bestMove, line } = attempt;
  const mistake = outcome === "missed" && line.moves[lastPlayerPly(attempt)];
  if (mistake) return [arrow(mistake, "red")];
  if (!hint || !bestMove) return [];
  return [hint === "piece" ? circle(bestMove.uci) : arrow(bestMove.uci, bestMove.exact ? "green" : "yellow")];
}

function actionsOf({ attempt, onChange, onNext, onAnalyse }: PlayerProps, outcome: Outcome | undefined): Action[] {
  const { hint, bestMove, helped, line } = attempt;
  const goBack = (): void => onChange(takeBack(attempt));
  if (outcome === "solved") {
    return [
      { label: "Next exercise", run: onNext, primary: true },
      { label: "Analyse it", run: onAnalyse },
    ];
  }
  if (outcome === "missed") {
    return [
      { label: "Try again", run: goBack, primary: true },
      { label: "Show why", run: onAnalyse },
      { label: "Next", run: onNext },
    ];
  }
  // A hint that is still being fetched has helped nobody yet.
  const showPiece = (): void => onChange({ hint: "piece", helped: helped || Boolean(bestMove) });
  return [
    hint && bestMove
      ? { label: "Show move", run: () => onChange({ hint: "move" }), disabled: hint === "move" }
      : { label: "Hint", run: showPiece, disabled: !isPlayersTurn(attempt) },
    { label: "Take back", run: goBack, disabled: line.moves.length === 0 },
    { label: "Skip", run: onNext },
  ];
}
