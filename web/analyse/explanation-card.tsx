/** Says why a position has its result, or why a marked move is wrong, and offers the map of any piece. */
import { makeSquare, parseSquare } from "chessops/util";
import type { VNode } from "preact";
import { gameAt, type MoveNode } from "../../lib/pgn/tree.ts";
import { numbered } from "../chess/wording.ts";
import { PieceIcon } from "../components/chessground.tsx";
import { Button, FocusKeeper } from "../components/controls.tsx";
import { Card, reveal } from "../components/layout.tsx";
import { MapLegend } from "../components/map.tsx";
import { RequestStatus } from "../components/request.tsx";
import { explanationRequest, hasLocalTables, mapRequest } from "./requests.ts";
import { type AnalysisState, changeAnalysis, type Explanation, playLine } from "./state.ts";

/** The explanation of the marked move if there is one, and else that of the position on the board. */
export function explanationOf(state: AnalysisState, marked: MoveNode | undefined): Explanation | undefined {
  return marked ? state.moveExplanations.get(marked) : state.explanations.get(state.node);
}

export function ExplanationCard({ state, marked }: { state: AnalysisState; marked: MoveNode | undefined }): VNode {
  const { node } = state;
  const explanation = explanationOf(state, marked);
  const explained = marked?.parent ?? node;
  // The tablebase server takes one new position a second, so it is not asked about every position that goes by.
  const isWanted = Boolean(marked) || hasLocalTables(state, node) || state.explainAt === node;
  const isLoading = !state.verdicts.has(node);
  return (
    <Card id="explanation" title={marked ? `Why not ${numbered(marked)}?` : "Why"}>
      <FocusKeeper id="why" class="stack" aria-live="polite">
        {explanation && <p>{explanation.text}</p>}
        {!marked && <OtherMoveNote state={state} />}
        {explanation && explanation.line.length > 1 && (
          <div class="row">
            <Button onClick={() => playLine(explained, explanation.line)}>Add this line to the game</Button>
          </div>
        )}
        {!isWanted && !isLoading && (
          <div class="row">
            <Button onClick={() => changeAnalysis(() => ({ explainAt: node }))}>Explain this position</Button>
          </div>
        )}
        <RequestStatus id="explanation-request" request={isWanted ? explanationRequest(state, marked) : undefined} />
      </FocusKeeper>
      {(isLoading || hasLocalTables(state, node)) && <MapChoice state={state} />}
    </Card>
  );
}

/** An explanation follows natural play, so it may start with another move than the one that the verdict names. */
function OtherMoveNote({ state: { node, verdicts, explanations } }: { state: AnalysisState }): VNode | null {
  const best = verdicts.get(node)?.move?.san;
  const followed = explanations.get(node)?.line[0];
  if (!best || !followed || best === followed) return null;
  return (
    <div id="other-move" class="faint">
      {followed} and {best} give the same result.
    </div>
  );
}

function MapChoice({ state }: { state: AnalysisState }): VNode {
  const { node, map } = state;
  const chosen = map?.node === node ? map.square : undefined;
  const choose = (square: string): void => {
    changeAnalysis(() => ({ map: square === chosen ? undefined : { node, square } }));
    reveal(document.getElementById("board"));
  };
  const pieces = [...gameAt(node).position.board].sort(([, a], [, b]) => b.color.localeCompare(a.color));
  return (
    <>
      <p id="map-label" class="faint">
        Where must a piece stand? Pick one to see its map.
      </p>
      <fieldset id="map-choice" class="row" aria-labelledby="map-label">
        {pieces.map(([index, { color, role }]) => {
          const square = makeSquare(index);
          return (
            <Button
              key={square}
              aria-label={`Map of the ${color} ${role} on ${square}`}
              aria-pressed={square === chosen}
              onClick={() => choose(square)}
            >
              <PieceIcon color={color} role={role} /> {square}
            </Button>
          );
        })}
      </fieldset>
      <RequestStatus id="map-request" request={mapRequest(state)} />
    </>
  );
}

/** The legend of the map on the board, if one is shown. */
export function ShownMapLegend({ state: { node, map } }: { state: AnalysisState }): VNode | null {
  const { board, turn } = gameAt(node).position;
  const piece = map?.node === node && board.get(parseSquare(map.square) as number);
  return piece && map.squares ? (
    <MapLegend map={map.squares} turn={turn} piece={`${piece.color} ${piece.role}`} />
  ) : null;
}
