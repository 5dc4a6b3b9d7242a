/** The Analyse view: a position or a game, with the verdict on every move. */

import { opposite } from "chessops/util";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { RESULT_RANGE } from "../../lib/analysis/category.ts";
import { gradeInWords } from "../../lib/analysis/grading.ts";
import { MOST_SYZYGY_PIECES } from "../../lib/analysis/tablebase.ts";
import { canonical, type Ending, endingOf, pieceCount } from "../../lib/chess/ending.ts";
import { fenOf } from "../../lib/chess/fen.ts";
import type { Game } from "../../lib/chess/game.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { type GameNode, gameAt, type MoveNode, mainline, treeOf } from "../../lib/pgn/tree.ts";
import { capitalised } from "../../lib/wording.ts";
import { replay } from "../chess/line.ts";
import { GAME_ENDS, nameOfEnding, numbered } from "../chess/wording.ts";
import { arrow, Board } from "../components/board.tsx";
import { Button } from "../components/controls.tsx";
import { CopyCard } from "../components/copy-card.tsx";
import { Dialog } from "../components/dialog.tsx";
import { BoardLayout, Feedback, type Message } from "../components/layout.tsx";
import { RequestStatus } from "../components/request.tsx";
import { Steps } from "../components/steps.tsx";
import { playersOf } from "../files/game-list.ts";
import { markSeen } from "../progress/seen.ts";
import { graded } from "../service/reviews.ts";
import { TablesOffer } from "../solve/offer.tsx";
import { follow, open, type View } from "../state/navigation.ts";
import { draftOf } from "./draft.ts";
import { Editor } from "./editor.tsx";
import { ExplanationCard, explanationOf, ShownMapLegend } from "./explanation-card.tsx";
import { GameCard } from "./game-card.tsx";
import { OpenCard } from "./open-card.tsx";
import { verdictsRequest } from "./requests.ts";
import {
  type AnalysisState,
  analysis,
  changeAnalysis,
  forgetAnswers,
  fromLink,
  goTo,
  newAnalysis,
  playMove,
  restore,
  save,
  toLink,
  type Verdicts,
} from "./state.ts";
import { VerdictTable } from "./verdict-table.tsx";

export const analyseView: View<AnalysisState> = {
  name: "Analyse",
  slice: analysis,
  render: (state) =>
    state.draft ? (
      <Editor state={state} draft={state.draft} onDone={(edited) => open(analyseView, edited, { replaces: true })} />
    ) : (
      <Analyse state={state} />
    ),
  enter(state, game = {}) {
    // A game that the player opened or added to is never replaced by a change of tabs.
    if (state && !state.mirrorsExercise) return { ...state, draft: undefined };
    return fromLink(game) ?? newAnalysis(treeOf(replay({})));
  },
  fromLink,
  toLink,
  save,
  restore,
};

function Analyse({ state }: { state: AnalysisState }): VNode {
  const { tree, node, orientation } = state;
  const game = gameAt(node);
  const { position } = game;
  const fen = fenOf(position);
  const ending = endingOf(position.board);
  const verdicts = state.verdicts.get(node);
  const marked = markedMove(state);
  const [trainingFrom, setTrainingFrom] = useState<GameNode>();

  const showsAnswer = Boolean(verdicts?.move || marked);
  useLayoutEffect(() => {
    if (showsAnswer) markSeen(fen);
  }, [showsAnswer, fen]);

  const isBeforeMarked = marked?.move.parent === node;
  const best = (isBeforeMarked && verdicts?.moves.find(({ san }) => san === marked.better)) || verdicts?.move;
  const shapes = best ? [arrow(best.uci, verdicts?.exact ? "green" : "yellow")] : [];
  if (isBeforeMarked) shapes.push(arrow(marked.move.move.uci, "red"));
  // An idea's squares belong to the position before the move that it explains.
  const marks = !marked || isBeforeMarked ? explanationOf(state, marked?.move)?.ideas[0] : undefined;
  const map = state.map?.node === node ? state.map.squares : undefined;
  // The card stays while the verdicts are on their way, so that it does not flicker with every step.
  const isExact = verdicts ? verdicts.exact : pieceCount(ending) <= MOST_SYZYGY_PIECES;
  const isExplainable = marked || (isExact && game.status() === "ongoing");
  const material = pieceCount(ending) <= MOST_SYZYGY_PIECES ? ` · ${capitalised(nameOfEnding(canonical(ending)))}` : "";
  const training = trainingOptions(game, verdicts);
  const train = (goal: string): unknown => follow([{ fen, goal }]);
  const trainFromHere = (): unknown =>
    training.goals.length === 1 ? training.goals.forEach(train) : setTrainingFrom(node);

  return (
    <BoardLayout
      title={playersOf(tree.tags) ?? "Analysis"}
      subtitle={`${SIDE_NAMES[position.turn]} to move${material}`}
      tools={
        <Button aria-label="New: another position or game" onClick={() => document.getElementById("pasted")?.focus()}>
          New
        </Button>
      }
      onFlip={() => changeAnalysis(() => ({ orientation: opposite(orientation) }))}
      board={
        <>
          <Board
            game={game}
            orientation={orientation}
            shapes={map ? [] : shapes}
            marks={map ? undefined : marks}
            map={map}
            onMove={playMove}
          />
          <Steps
            targets={[node.parent && tree.root, node.parent, node.children[0], mainline(node).at(-1)]}
            onGo={goTo}
          />
        </>
      }
    >
      <Feedback
        message={messageAbout(game, verdicts, marked)}
        note={noteOn(ending, verdicts)}
        actions={[
          { label: "Play best move", run: () => playMove(best?.uci ?? ""), disabled: !best },
          { label: "Train from here", run: trainFromHere },
        ]}
      >
        <ShownMapLegend state={state} />
        <RequestStatus
          id="board-request"
          request={verdictsRequest(state)}
          whenTablesAreDown={() => <TablesOffer ending={ending} optional onReady={forgetAnswers} />}
        />
        {verdicts?.uncovered && <TablesOffer ending={ending} onReady={forgetAnswers} />}
      </Feedback>
      {trainingFrom === node && (
        <Dialog title="Train from here" onCancel={() => setTrainingFrom(undefined)}>
          <p>{training.reason}</p>
          {training.goals.map((goal) => (
            <Button key={goal} class="accent" onClick={() => train(goal)}>
              Play for a {goal}
            </Button>
          ))}
        </Dialog>
      )}
      <GameCard state={state} />
      {isExplainable && <ExplanationCard state={state} marked={marked?.move} />}
      {position.hasDests() && (
        <VerdictTable verdicts={verdicts} explained={state.explanations.get(node)?.moves} onMove={playMove} />
      )}
      <OpenCard
        state={state}
        onOpen={(opened) => open(analyseView, opened)}
        onEdit={() => open(analyseView, { ...state, draft: draftOf(position) })}
      />
      <CopyCard game={game} tree={tree} orientation={orientation} link={toLink(state)} />
    </BoardLayout>
  );
}

interface MarkedMove extends Pick<Message, "tone" | "headline"> {
  move: MoveNode;
  better: string | null;
  /** What should have been played. For a blunder, the idea that the board's arrows show comes first. */
  advice: string;
}

/**
 * The move with a `??` or `?!` that the page talks about: the one that the player asked for, else the one that has
 * just been played, else a blunder that comes next.
 */
function markedMove({ node, askedMove, reviews }: AnalysisState): MarkedMove | undefined {
  for (const move of [askedMove?.parent === node && askedMove, node.parent && node, node.children[0]]) {
    const review = move && graded(reviews.get(move));
    if (!move || !review) continue;
    const { better, before, after, ideas } = review;
    if (review.grade === "slower" && move === node) {
      const words = gradeInWords(review);
      const fault = words.startsWith("loses") ? words : `is ${words}`;
      return { move, better, tone: "doubt", headline: `${numbered(move)} ${fault}.`, advice: `${better} was better.` };
    }
    if (review.grade !== "blunder") continue;
    const harm = RESULT_RANGE[after][1] < 0 ? "loses" : "lets the win slip";
    const instead = RESULT_RANGE[before][0] > 0 ? "would win" : "would hold";
    const advice = `${ideas?.[0]?.text ?? ""} ${better} ${instead}.`.trim();
    return { move, better, tone: "bad", headline: `${numbered(move)} ${harm}.`, advice };
  }
  return undefined;
}

function messageAbout(game: Game, verdicts: Verdicts | undefined, marked: MarkedMove | undefined): Message {
  const status = game.status();
  const verdict =
    status === "ongoing" ? (verdicts?.summary ?? `${SIDE_NAMES[game.position.turn]} to move.`) : GAME_ENDS[status];
  if (!marked) return { tone: "plain", headline: verdict, detail: "" };
  const { tone, headline, advice } = marked;
  // A blunder's headline gives the result already, and its reason needs the room.
  return { tone, headline, detail: tone === "bad" && status === "ongoing" ? advice : `${advice} ${verdict}` };
}

function noteOn(ending: Ending, verdicts: Verdicts | undefined): string | undefined {
  if (!verdicts) return undefined;
  if (verdicts.exact) return verdicts.reason && "Some moves have no certain verdict.";
  if (!verdicts.uncovered && pieceCount(ending) <= MOST_SYZYGY_PIECES + 1) return undefined;
  return verdicts.uncovered
    ? "This is the engine's estimate."
    : "This is an estimate: tables hold seven pieces at most.";
}

/** The goals that the side to move could train. Unless there is exactly one, `reason` says why. */
function trainingOptions(game: Game, verdicts: Verdicts | undefined): { goals: string[]; reason?: string } {
  const { position } = game;
  const [worst, best] = RESULT_RANGE[verdicts?.exact ? verdicts.category : "unknown"];
  if (game.status() !== "ongoing")
    return { goals: [], reason: "This game is over. Step back to train from an earlier move." };
  if (best < 0) return { goals: [], reason: "The side to move is lost. Step on by a move to train the win." };
  if (worst > 0) return { goals: ["win"] };
  if (best === 0 || position.hasInsufficientMaterial(position.turn)) return { goals: ["draw"] };
  return { goals: ["win", "draw"], reason: "The result of this position is not proven, so the goal is your choice." };
}
