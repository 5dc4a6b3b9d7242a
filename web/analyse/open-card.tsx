/** The card that opens another position or game: from pasted text, from a file, or from the editor. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { plainName } from "../../lib/training/review/player.ts";
import { tallied } from "../../lib/wording.ts";
import { Button, Form } from "../components/controls.tsx";
import { Card, reveal } from "../components/layout.tsx";
import { RequestStatus, useRequest } from "../components/request.tsx";
import { FileInput } from "../files/file-input.tsx";
import { type GameFile, handedOver, type ListedGame, pairingOf } from "../files/game-list.ts";
import { loadFile } from "../files/load-file.ts";
import { follow } from "../state/navigation.ts";
import { createSlice } from "../state/store.ts";
import { analysisOfPgn, linksIn, readPasted } from "./pasted.ts";
import { checked } from "./requests.ts";
import type { AnalysisState } from "./state.ts";

const MOST_LISTED = 50;

/** The games of the latest file. They outlast a visit to another view, but are too large for the history. */
const gameList = createSlice<{ file: GameFile; filter: string } | undefined>(undefined);

/** A list is scrolled into view when it is new, and not again on a return from another view. */
let revealedGames: readonly ListedGame[] | undefined;

interface OpenCardProps {
  state: AnalysisState;
  onOpen(state: AnalysisState): void;
  onEdit(): void;
}

export function OpenCard({ state, onOpen, onEdit }: OpenCardProps): VNode {
  const [pasted, setPasted] = useState("");
  const [request, start] = useRequest(state.node);
  const list = gameList.get();

  const openText = async (text: string, signal: AbortSignal, name = "Pasted games"): Promise<void> => {
    if (follow(linksIn(text))) return;
    const read = await readPasted(text, signal);
    gameList.set(Array.isArray(read) ? { file: { name, games: read }, filter: "" } : undefined);
    if (!Array.isArray(read)) onOpen(await checked(read, signal));
  };
  const openFile = (file: File): void =>
    start({
      waiting: "Reading the file…",
      run: async (signal) => openText(await loadFile(file, signal), signal, file.name),
    });
  const openListed = ({ pgn }: ListedGame): void =>
    start({ waiting: "Opening…", run: async (signal) => onOpen(await checked(analysisOfPgn(pgn), signal)) });

  return (
    <Card id="open" title="Another position or game">
      <Form class="stack" onSubmit={() => start({ waiting: "Opening…", run: (signal) => openText(pasted, signal) })}>
        <textarea
          id="pasted"
          rows={2}
          aria-label="A FEN, a PGN or a link"
          placeholder="Paste a FEN, a PGN or a link"
          spellcheck={false}
          autocapitalize="off"
          value={pasted}
          onInput={({ currentTarget }) => setPasted(currentTarget.value)}
        />
        <div class="row even">
          <button type="submit" class="accent">
            Open
          </button>
          <FileInput id="file" onFile={openFile}>
            Choose a file
          </FileInput>
          <Button onClick={onEdit}>Set up by hand</Button>
        </div>
      </Form>
      <RequestStatus id="open-request" request={request} />
      {list && <GameList {...list} onChoose={openListed} />}
    </Card>
  );
}

function GameList(props: { file: GameFile; filter: string; onChoose(game: ListedGame): void }): VNode {
  const { file, filter, onChoose } = props;
  const { games } = file;
  const element = useRef<HTMLDivElement>(null);
  const rows = useMemo(
    () =>
      games.map((game, index) => {
        const players = pairingOf(game) ?? `Game ${index + 1}`;
        return { game, players, text: plainName(`${players} ${game.details}`) };
      }),
    [games],
  );
  const found = useMemo(() => {
    const words = plainName(filter).split(" ");
    return rows.filter(({ text }) => words.every((word) => text.includes(word)));
  }, [rows, filter]);
  const findBlunders = (): void => {
    handedOver.set(file);
    follow([{ view: "games" }]);
  };
  useLayoutEffect(() => {
    if (games !== revealedGames) reveal(element.current);
    revealedGames = games;
  }, [games]);
  return (
    <div class="stack" ref={element}>
      <Button class="primary" onClick={findBlunders}>
        Find a player's blunders in these games
      </Button>
      <input
        id="game-filter"
        type="search"
        aria-label="Find a game"
        placeholder="Find a player, event or year"
        value={filter}
        onInput={({ currentTarget }) => gameList.set({ file, filter: currentTarget.value })}
      />
      <p id="game-count" class="faint" role="status">
        {tallied(found.length, "game")}
        {found.length > MOST_LISTED && `, of which the first ${MOST_LISTED} are listed`}.
      </p>
      <ul id="games">
        {found.slice(0, MOST_LISTED).map(({ game, players }) => (
          <li key={game}>
            <Button onClick={() => onChoose(game)}>
              {players} <small>{game.details}</small>
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
