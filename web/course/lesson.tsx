/** A lesson to read: its text, and its main line to step through. Any other move that the player tries is explained. */

import { opposite, parseSquare } from "chessops/util";
import type { VNode } from "preact";
import { endingOf } from "../../lib/chess/ending.ts";
import type { Game } from "../../lib/chess/game.ts";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { mainline, pathTo, treeOf } from "../../lib/pgn/tree.ts";
import { type CourseLesson, LESSONS } from "../../lib/training/course/course.ts";
import { readLine } from "../../lib/training/course/main-line.ts";
import { storedMap } from "../../lib/training/course/maps.ts";
import { goalOf } from "../../lib/training/course/point.ts";
import { type Line, lineOf, replay, upTo } from "../chess/line.ts";
import { numbered } from "../chess/wording.ts";
import { arrow, Board } from "../components/board.tsx";
import { Button } from "../components/controls.tsx";
import { BoardLayout, Feedback, type Message } from "../components/layout.tsx";
import { MapLegend } from "../components/map.tsx";
import { MoveList } from "../components/move-list.tsx";
import { type Request, RequestStatus } from "../components/request.tsx";
import { plyTargets, useStepKeys } from "../components/steps.tsx";
import { unlessNotCovered } from "../failure.ts";
import { explain } from "../service/api.ts";
import { TablesOffer } from "../solve/offer.tsx";
import { placeOf } from "./plan.ts";
import { course, openContents, openLesson, openPractice, type Reading } from "./state.ts";

export function LessonPage({ lesson, state }: { lesson: CourseLesson; state: Reading }): VNode {
  const { ply, tried, flipped } = state;
  const { game, comments } = readLine(lesson);
  const { turn } = game.start;
  const { root } = treeOf(game);
  const line = upTo(lineOf(game), ply);
  const shown = replay(tried ? { ...line, moves: [...line.moves, tried.uci] } : line);
  const ending = endingOf(game.positionAt(ply).board);
  const next = game.moves[ply]?.uci;
  const isModelPosition = ply === 0 && !tried;
  const map = isModelPosition && lesson.map ? storedMap(lesson.id) : undefined;
  const following = LESSONS[LESSONS.indexOf(lesson) + 1];

  const goTo = (to: number): void => course.set({ ...state, ply: to, tried: undefined });
  const move = (uci: string): void => (uci === next ? goTo(ply + 1) : course.set({ ...state, tried: { uci } }));
  const targets = plyTargets(ply, game.moves.length).with(1, tried ? ply : ply > 0 ? ply - 1 : undefined);
  useStepKeys({ targets, onGo: goTo });

  const message = (): Omit<Message, "tone"> => {
    const node = mainline(treeOf(shown).root).at(-1);
    if (!node) {
      const headline = `${SIDE_NAMES[turn]} to move and ${goalOf(lesson.point)}.`;
      return { headline, detail: "Step through, or try a move." };
    }
    if (tried) return { headline: `What about ${numbered(node)}?`, detail: tried.text ?? "" };
    const prompt = ply % 2 === 0 ? "Follow the arrow, or try another move." : "Press Next move to see the reply.";
    return { headline: numbered(node), detail: comments[ply - 1] ?? (next ? prompt : "Now try it yourself.") };
  };

  return (
    <BoardLayout
      title={lesson.title}
      subtitle={placeOf(lesson)}
      onFlip={() => course.set({ ...state, flipped: !flipped })}
      board={
        <Board
          game={shown}
          orientation={flipped ? opposite(turn) : turn}
          map={map}
          marks={isModelPosition ? { arrows: lesson.arrows?.split(",") } : tried?.marks}
          shapes={next && !tried && ply > 0 && ply % 2 === 0 ? [arrow(next, "green")] : []}
          onMove={tried ? undefined : move}
        />
      }
    >
      <Feedback
        message={{ tone: "plain", ...message() }}
        actions={[
          tried
            ? { label: "Take back", run: () => goTo(ply), primary: true }
            : { label: "Previous", run: () => goTo(ply - 1), disabled: ply === 0 },
          {
            label: "Next move",
            run: () => goTo(ply + 1),
            disabled: !next || Boolean(tried),
            primary: Boolean(next) && !tried,
          },
          { label: "Practise", run: () => openPractice(lesson), primary: !next && !tried },
        ]}
      >
        {map && <MapLegend map={map} turn={turn} piece={pieceOn(game, lesson.map)} />}
        <RequestStatus
          id="board-request"
          request={explanationRequest(state, line)}
          whenTablesAreDown={(retry) => <TablesOffer ending={ending} optional onReady={retry} />}
        />
        {tried?.lacksTables && <TablesOffer ending={ending} onReady={() => move(tried.uci)} />}
      </Feedback>
      <p id="lesson-text" class="card">
        {lesson.text}
      </p>
      <div class="card">
        <MoveList
          root={root}
          reviewOf={() => undefined}
          current={mainline(root)[ply - 1] ?? root}
          onSelect={(node) => goTo(pathTo(node).length)}
        />
      </div>
      <div class="row even">
        <Button class="quiet" onClick={openContents}>
          All lessons
        </Button>
        {following && (
          <Button class="quiet" onClick={() => openLesson(following)}>
            Next lesson
          </Button>
        )}
      </div>
    </BoardLayout>
  );
}

function pieceOn({ start }: Game, square: string | undefined): string {
  const piece = start.board.get(parseSquare(square ?? "") ?? 0);
  return `${piece?.color} ${piece?.role}`;
}

function explanationRequest({ tried }: Reading, line: Line): Request | undefined {
  if (!tried || tried.text) return undefined;
  const { uci } = tried;
  return {
    key: `${line.moves} ${uci}`,
    waiting: "Looking the move up…",
    failed: "The move is not explained yet.",
    async run(signal) {
      const answer = await explain({ ...line, try: uci }, signal).catch(unlessNotCovered);
      const { text = "Lucena needs tables to judge this move.", ideas } = answer?.tried ?? {};
      course.set({ ...(course.get() as Reading), tried: { uci, text, marks: ideas?.[0], lacksTables: !answer } });
    },
  };
}
