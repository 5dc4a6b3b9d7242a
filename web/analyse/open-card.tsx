/** The card that opens another position or game: from pasted text, from a file, or from the editor. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../lib/wording.ts";
import { Button, Form } from "../components/controls.tsx";
import { Card, reveal } from "../components/layout.tsx";
import { RequestStatus, useRequest } from "../components/request.tsx";
import { loadFile } from "../files/load-file.ts";
import { follow } from "../state/navigation.ts";
import { createSlice } from "../state/store.ts";
import { analysisOfPgn, type ListedGame, linksIn, readPasted } from "./pasted.ts";
import { checked } from "./requests.ts";
import type { Analysis } from "./state.ts";

const MOST_LISTED = 50;

/** The games of the latest file. They outlast a visit to another view, but are too large for the history. */
const gameList = createSlice<{ games: readonly ListedGame[]; filter: string } | undefined>(undefined);

/** A list is scrolled into view when it is new, and not again on a return from another view. */
let revealedGames: readonly ListedGame[] | undefined;

interface OpenCardProps {
  state: Analysis;
  onOpen(state: Analysis): void;
  onEdit(): void;
}

export function OpenCard({ state, onOpen, onEdit }: OpenCardProps): VNode {
  const [pasted, setPasted] = useState("");
  const [request, start] = useRequest(state.node);
  const fileInput = useRef<HTMLInputElement>(null);
  const list = gameList.get();

  const openText = async (text: string, signal: AbortSignal): Promise<void> => {
    if (follow(linksIn(text))) return;
    const read = readPasted(text);
    gameList.set(Array.isArray(read) ? { games: read, filter: "" } : undefined);
    if (!Array.isArray(read)) onOpen(await checked(read, signal));
  };
  const openFile = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
    if (file)
      start({ waiting: "Reading the file…", run: async (signal) => openText(await loadFile(file, signal), signal) });
  };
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
          <Button onClick={() => fileInput.current?.click()}>Choose a file</Button>
          <Button onClick={onEdit}>Set up by hand</Button>
        </div>
      </Form>
      <input id="file" ref={fileInput} type="file" hidden onChange={({ currentTarget }) => openFile(currentTarget)} />
      <RequestStatus id="open-request" request={request} />
      {list && <GameList {...list} onChoose={openListed} />}
    </Card>
  );
}

const withoutAccents = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function GameList(props: { games: readonly ListedGame[]; filter: string; onChoose(game: ListedGame): void }): VNode {
  const { games, filter, onChoose } = props;
  const element = useRef<HTMLDivElement>(null);
  const found = useMemo(() => {
    const words = withoutAccents(filter).split(/[\s,]+/);
    return games.filter(({ players, details }) => {
      const text = withoutAccents(`${players} ${details}`);
      return words.every((word) => text.includes(word));
    });
  }, [games, filter]);
  useLayoutEffect(() => {
    if (games !== revealedGames) reveal(element.current);
    revealedGames = games;
  }, [games]);
  return (
    <div class="stack" ref={element}>
      <input
        id="game-filter"
        type="search"
        aria-label="Find a game"
        placeholder="Find a player, event or year"
        value={filter}
        onInput={({ currentTarget }) => gameList.set({ games, filter: currentTarget.value })}
      />
      <p id="game-count" class="faint" role="status">
        {counted(found.length, "game")}
        {found.length > MOST_LISTED && `, of which the first ${MOST_LISTED} are listed`}.
      </p>
      <ul id="games">
        {found.slice(0, MOST_LISTED).map((game) => (
          <li key={game}>
            <Button onClick={() => onChoose(game)}>
              {game.players} <small>{game.details}</small>
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
