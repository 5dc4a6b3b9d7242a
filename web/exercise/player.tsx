/**
 * Plays one exercise: the board, the feedback, the hints and the moves.
 * It knows nothing of stored progress, of the course or of the address, so any page can use it.
 */
import type { DrawShape } from "@lichess-org/chessground/draw";
import { opposite } from "chessops/util";
import type { ComponentChildren, ComponentType, VNode } from "preact";
import { type Ending, endingOf } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { type GameNode, mainline, pathTo, treeOf } from "../../lib/pgn/tree.ts";
import { readNextMove, replay, upTo } from "../chess/line.ts";
import { arrow, Board, circle, type Marks } from "../components/board.tsx";
import type { Action } from "../components/controls.tsx";
import { BoardLayout, Feedback } from "../components/layout.tsx";
import { MoveInput } from "../components/move-input.tsx";
import { MoveList } from "../components/move-list.tsx";
import { RequestStatus } from "../components/request.tsx";
import { plyTargets, Steps } from "../components/steps.tsx";
import { Failure } from "../failure.ts";
import { graded, type MoveReview, type Review } from "../service/reviews.ts";
import {
  type Attempt,
  isPlayersTurn,
  lastPlayerPly,
  lineWithRefutation,
  type Outcome,
  outcomeOf,
  playMove,
  takeBack,
  withTables,
} from "./attempt.ts";
import { messageAbout, messageAboutMove, type Wording, warningAbout } from "./message.ts";
import { type AttemptEvents, requestFor } from "./requests.ts";
import { useShownPly } from "./shown-ply.ts";
import { withoutAnswer } from "./without-answer.ts";

interface PlayerProps extends AttemptEvents, Wording {
  attempt: Attempt;
  subtitle: string;
  onNext?(): void;
  /** Replaces "Next" and "Skip". */
  nextLabel?: string;
  onAnalyse?(): void;
  /** Says which tables are missing, and offers a way to get them. */
  TablesOffer?: ComponentType<{ ending: Ending; optional?: boolean; onReady(): void }>;
  /** Further buttons for the heading. */
  tools?: ComponentChildren;
  /** Shown with the feedback, such as the wait for the next exercise. */
  status?: ComponentChildren;
  /** Further cards. */
  children?: ComponentChildren;
}

export function ExercisePlayer(props: PlayerProps): VNode {
  const { subtitle, onChange, TablesOffer, tools, status, children } = props;
  const game = replay(props.attempt.line);
  const reviews = props.attempt.reviews.map((review, ply) =>
    typeof review === "object" ? withoutAnswer(review, game.positionAt(ply)) : review,
  );
  const attempt = { ...props.attempt, reviews };
  const { exercise, orientation, proof } = attempt;
  const outcome = outcomeOf(attempt);
  const wording = { ...props, hidesGoal: props.hidesGoal && !outcome };

  const afterMistake = outcome === "missed" ? lastPlayerPly(attempt) + 1 : undefined;
  const line = lineWithRefutation(attempt);
  const whole = replay(line);
  const [ply, show] = useShownPly(whole, line === attempt.line ? undefined : afterMistake);
  const looksBack = ply < (afterMistake ?? line.moves.length);
  const shownReview = graded(reviews[ply - 1]);
  const { root } = treeOf(whole);
  const mayMove = !outcome && isPlayersTurn(attempt);

  const move = (written: string): void => {
    if (!mayMove) throw new Failure(outcome ? "This game is over." : "It is Lucena's move.");
    onChange(playMove(attempt, readNextMove(game, written).uci));
  };
  /** Only a won position has slower moves, so their marks would give a hidden goal away. */
  const reviewOf = (node: GameNode): MoveReview => (wording.hidesGoal ? undefined : reviews[pathTo(node).length - 1]);
  const side = SIDE_NAMES[game.start.turn];
  const ending = endingOf(game.position.board);
  const lacksTables = proof === "no-tables" && !outcome;
  const warning = mayMove && warningAbout(attempt, game, wording);
  const backToGame = { label: "Back to the game", run: () => show(line.moves.length), primary: true };

  return (
    <BoardLayout
      title={
        wording.hidesGoal ? `${side} to play` : `${exercise.goal === "win" ? "Win" : "Hold the draw"} with ${side}`
      }
      subtitle={subtitle}
      tools={tools}
      onFlip={() => onChange({ orientation: opposite(orientation) })}
      board={
        <Board
          game={replay(upTo(line, ply))}
          orientation={orientation}
          shapes={looksBack ? [] : hintShapes(attempt)}
          marks={ply === afterMistake ? marksOf(shownReview, line.moves[ply - 1]) : undefined}
          onMove={mayMove && !looksBack ? move : undefined}
        />
      }
    >
      <Feedback
        message={
          looksBack && shownReview
            ? messageAboutMove(attempt, shownReview, wording)
            : messageAbout(attempt, game, wording)
        }
        actions={looksBack && !outcome ? [backToGame] : actionsOf(props, outcome)}
        note={lacksTables ? "This ending cannot be graded here, so you are playing the engine." : undefined}
      >
        <p id="warning" role="status">
          {warning}
        </p>
        {lacksTables && TablesOffer && <TablesOffer ending={ending} onReady={() => onChange(withTables(attempt))} />}
        {status}
        <RequestStatus
          id="board-request"
          request={requestFor(attempt, props)}
          whenTablesAreDown={(retry) =>
            TablesOffer && !lacksTables && <TablesOffer ending={ending} optional onReady={retry} />
          }
        />
      </Feedback>
      <div class="card">
        {outcome && <Steps targets={plyTargets(ply, line.moves.length)} onGo={show} />}
        <MoveList
          root={root}
          reviewOf={reviewOf}
          current={mainline(root)[ply - 1]}
          onSelect={(node) => show(pathTo(node).length)}
        />
        <MoveInput fen={fenOf(game.position)} onMove={move} />
      </div>
      {children}
    </BoardLayout>
  );
}

/** A mistake is shown by the idea that it missed, or else by a red arrow. */
function marksOf(review: Review | undefined, uci: string | undefined): Marks {
  const idea = review?.ideas?.[0];
  return idea && idea.squares.length + idea.arrows.length > 0 ? idea : { arrows: uci ? [`R${uci}`] : [] };
}

function hintShapes({ hint, bestMove }: Attempt): DrawShape[] {
  if (!hint || hint === "idea" || !bestMove) return [];
  return [hint === "piece" ? circle(bestMove.uci) : arrow(bestMove.uci, bestMove.exact ? "green" : "yellow")];
}

function actionsOf(props: PlayerProps, outcome: Outcome | undefined): Action[] {
  const { attempt, onChange, onNext, nextLabel, onAnalyse } = props;
  const goBack = (): void => onChange(takeBack(attempt));
  const next = onNext
    ? [{ label: nextLabel ?? (outcome ? "Next" : "Skip"), run: onNext, primary: outcome === "solved" }]
    : [];
  const analyse = onAnalyse ? [{ label: "Analyse it", run: onAnalyse }] : [];
  if (outcome === "missed") return [{ label: "Try again", run: goBack, primary: true }, ...analyse, ...next];
  if (outcome === "solved") {
    const canMate = attempt.exercise.goal === "win" && replay(attempt.line).status() === "ongoing";
    const playOn = canMate ? [{ label: "Play on", run: () => onChange({ point: undefined }) }] : [];
    return [...next, ...playOn, ...analyse];
  }
  return [hintAction(props), { label: "Take back", run: goBack, disabled: attempt.line.moves.length === 0 }, ...next];
}

/** Each press shows more: the idea, the piece, and then the move. */
function hintAction({ attempt, idea, onChange }: PlayerProps): Action {
  const { hint, bestMove, helped } = attempt;
  if (hint && hint !== "idea" && bestMove)
    return { label: "Show move", run: () => onChange({ hint: "move" }), disabled: hint === "move" };
  if (hint && (idea ?? attempt.idea)) return { label: "Show piece", run: () => onChange({ hint: "piece" }) };
  // A hint that is still being fetched has helped nobody yet.
  const run = (): void => onChange({ hint: hint ?? "idea", helped: helped || Boolean(idea) });
  return { label: "Hint", run, disabled: !isPlayersTurn(attempt) };
}
