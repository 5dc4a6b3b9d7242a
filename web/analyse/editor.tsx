/** Sets a position up by hand. Pieces are dragged in from the palette, or chosen there and then tapped into place. */
import type { Api } from "@lichess-org/chessground/api";
import { read } from "@lichess-org/chessground/fen";
import type { Key, MouchEvent, Piece } from "@lichess-org/chessground/types";
import { INITIAL_BOARD_FEN } from "chessops/fen";
import { COLORS, ROLES } from "chessops/types";
import { opposite } from "chessops/util";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { SIDE_NAMES } from "../../lib/chess/position.ts";
import { gameAt, treeOf } from "../../lib/pgn/tree.ts";
import { capitalised } from "../../lib/wording.ts";
import { replay } from "../chess/line.ts";
import { Chessground, PieceIcon } from "../components/chessground.tsx";
import { Actions, Button, RadioGroup } from "../components/controls.tsx";
import { BoardLayout } from "../components/layout.tsx";
import { RequestStatus, useRequest } from "../components/request.tsx";
import { type Draft, draftOf, fenOfDraft, isSamePiece, place, possibleRights } from "./draft.ts";
import { checked } from "./requests.ts";
import { type AnalysisState, changeAnalysis, newAnalysis } from "./state.ts";

/** What a tap on a square does. */
type Tool = Piece | "move" | "erase";

const PIECES = COLORS.flatMap((color) => ROLES.toReversed().map((role) => ({ color, role })));
const NEW_GAME = { halfmoves: "0", fullmoves: "1", chess960: false };
const KINGS_ONLY = { ...NEW_GAME, placement: "4k3/8/8/8/8/8/8/4K3", castling: [] };
const INITIAL = { ...NEW_GAME, placement: INITIAL_BOARD_FEN, turn: "white" as const, castling: [..."KQkq"] };

function nameOfRight(right: string): string {
  const wings: Record<string, string> = { k: "O-O", q: "O-O-O" };
  const letter = right.toLowerCase();
  return `${right === letter ? "Black" : "White"} ${wings[letter] ?? `castles with the ${letter}-rook`}`;
}

export function Editor(props: { state: AnalysisState; draft: Draft; onDone(state: AnalysisState): void }): VNode {
  const { state, draft, onDone } = props;
  const { orientation } = state;
  const original = draftOf(gameAt(state.node).position);
  const [tool, setTool] = useState<Tool>("move");
  const [request, start] = useRequest(draft);
  const board = useRef<Api>(null);
  const pressed = useRef<Piece | undefined>(undefined);

  const change = (changes: Partial<Draft>): void => changeAnalysis(() => ({ draft: { ...draft, ...changes } }));
  const applyTool = (square: Key): void => {
    if (tool === "move") return;
    const removes = tool === "erase" || isSamePiece(read(draft.placement).get(square), tool);
    change({ placement: place(draft.placement, square, removes ? undefined : tool) });
  };
  const dragIn = (piece: Piece, event: PointerEvent): void => {
    // A drag starts only once the pointer leaves the button, so that a tap still chooses the piece.
    if (event.buttons === 1 && pressed.current === piece)
      board.current?.dragNewPiece(piece, event as unknown as MouchEvent, true);
    pressed.current = undefined;
  };
  const press = (piece: Piece, { target, pointerId }: PointerEvent): void => {
    pressed.current = piece;
    // A finger is captured by the element that it touches, and would never be seen to leave it.
    (target as Element).releasePointerCapture(pointerId);
  };
  const finish = (): void => {
    const fen = fenOfDraft(draft, original);
    // Nothing was changed, so the game stays as it was, with its moves.
    if (fen === fenOfDraft(original, original)) history.back();
    else {
      const edited = (): AnalysisState =>
        newAnalysis(treeOf(replay({ fen, chess960: draft.chess960 })), { orientation });
      start({ waiting: "Opening…", run: async (signal) => onDone(await checked(edited(), signal)) });
    }
  };

  return (
    <BoardLayout
      title="Set up a position"
      subtitle="Drag or tap pieces into place."
      onFlip={() => changeAnalysis(() => ({ orientation: opposite(orientation) }))}
      board={
        <Chessground
          label="Chess board, being set up"
          api={board}
          config={{
            fen: draft.placement,
            orientation,
            autoCastle: false,
            highlight: { lastMove: false },
            movable: { color: tool === "move" ? "both" : undefined, free: true },
            draggable: { deleteOnDropOff: true },
          }}
          onSelect={applyTool}
          onChange={(placement) => change({ placement })}
        />
      }
    >
      <section class="card" aria-label="Pieces">
        <div id="palette">
          {PIECES.map((piece) => (
            <Button
              key={piece}
              aria-label={capitalised(`${piece.color} ${piece.role}`)}
              aria-pressed={tool === piece}
              onClick={() => setTool(tool === piece ? "move" : piece)}
              onPointerDown={(event) => press(piece, event)}
              onPointerLeave={(event) => dragIn(piece, event)}
            >
              <PieceIcon {...piece} />
            </Button>
          ))}
        </div>
        <div class="row even">
          {(["move", "erase"] as const).map((name) => (
            <Button key={name} aria-pressed={tool === name} onClick={() => setTool(name)}>
              {capitalised(name)}
            </Button>
          ))}
        </div>
        <RadioGroup
          label="Side to move"
          options={COLORS.map((value) => ({ value, label: `${SIDE_NAMES[value]} to move` }))}
          value={draft.turn}
          onChange={(turn) => change({ turn })}
        />
        <Actions
          actions={[
            { label: "Done", run: finish, primary: true },
            { label: "Cancel", run: () => history.back() },
          ]}
        />
        <RequestStatus id="editor-request" request={request} />
      </section>
      <section class="card" aria-label="Rights and clocks">
        <div class="row even">
          <Button onClick={() => change(KINGS_ONLY)}>Kings only</Button>
          <Button onClick={() => change(INITIAL)}>Initial position</Button>
        </div>
        <label class="field">
          Half-moves since a capture or pawn move
          <input
            type="number"
            min={0}
            value={draft.halfmoves}
            onInput={({ currentTarget }) => change({ halfmoves: currentTarget.value })}
          />
        </label>
        {possibleRights(draft, original).map((right) => (
          <label key={right} class="field">
            {nameOfRight(right)}
            <input
              type="checkbox"
              checked={draft.castling.includes(right)}
              onChange={({ currentTarget }) =>
                change({
                  castling: currentTarget.checked
                    ? [...draft.castling, right]
                    : draft.castling.filter((other) => other !== right),
                })
              }
            />
          </label>
        ))}
      </section>
    </BoardLayout>
  );
}
