/** The My games view: from a file of games, by way of a player, to the wins and draws that this player threw away. */
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { tallied } from "../../lib/wording.ts";
import { Button, FocusKeeper } from "../components/controls.tsx";
import { Card, PageHeading } from "../components/layout.tsx";
import { RequestStatus, useRequest } from "../components/request.tsx";
import { Failure } from "../failure.ts";
import { FileInput } from "../files/file-input.tsx";
import { type GameFile, handedOver, listGames } from "../files/game-list.ts";
import { loadFile } from "../files/load-file.ts";
import { plainView } from "../state/navigation.ts";
import { Findings } from "./findings.tsx";
import { stopGrading } from "./grading.ts";
import { asOnePlayer, findPlayers, type Player, playersIn } from "./players.ts";
import { myGames, restore, setFile, setReport } from "./state.ts";

const MOST_LISTED = 8;

export const gamesView = plainView("My games", "games", () => <MyGames />);

function openFile(file: GameFile | undefined): void {
  stopGrading();
  setFile(file);
}

/** Choosing the same player again keeps the report, whose grading may have taken an hour. */
function choosePlayer(player: Player): void {
  if (JSON.stringify(player) === JSON.stringify(myGames.get()?.report?.player)) return;
  stopGrading();
  setReport({ player });
}

async function readFile(chosen: File, signal: AbortSignal): Promise<void> {
  const games = await listGames(await loadFile(chosen, signal), signal);
  if (!games.some(({ white, black }) => white ?? black)) {
    throw new Failure("That file has no games with players' names. Choose a PGN file, or open this one in Analyse.");
  }
  openFile({ name: chosen.name, games });
}

function MyGames(): VNode {
  const state = myGames.get();
  const { file, unsaved } = state ?? {};
  const [isChoosing, setChoosing] = useState(false);
  const report = isChoosing ? undefined : state?.report;
  const onChoose = (player: Player): void => {
    choosePlayer(player);
    setChoosing(false);
  };
  const [request, start] = useRequest(file);
  useLayoutEffect(() => {
    if (handedOver.get()) openFile(handedOver.get());
    else if (!state) restore();
    handedOver.set(undefined);
  }, []);
  const onFile = (chosen: File): void =>
    start({ waiting: "Reading the file…", run: (signal) => readFile(chosen, signal) });
  const reading = <RequestStatus id="games-request" request={request} />;

  if (!file) {
    return (
      <div class="stack single-column">
        <PageHeading title="My games" subtitle="Find the endings that you misplay, and practise them." />
        {state ? (
          <section id="drop" class="card" aria-label="Your file">
            <FileInput id="games-file" class="primary" onFile={onFile}>
              Choose a file of games
            </FileInput>
            <p>Or drop it here: a PGN file from Lichess, chess.com or your club, packed or not.</p>
            {reading}
          </section>
        ) : (
          <p class="waiting">Opening…</p>
        )}
        <p class="faint">
          The file stays in this browser. Only the moves made with seven pieces or fewer are sent to be graded, without
          any names.
        </p>
      </div>
    );
  }
  return (
    <FocusKeeper class={report ? "stack" : "stack single-column"}>
      <PageHeading
        title={report?.player.name ?? "My games"}
        subtitle={`${tallied(report?.player.games ?? file.games.length, "game")} in ${file.name}`}
      >
        {report && <Button onClick={() => setChoosing(true)}>Another player</Button>}
        <FileInput id="games-file" onFile={onFile}>
          Another file
        </FileInput>
        {!report && <Button onClick={() => openFile(undefined)}>Forget this file</Button>}
      </PageHeading>
      {reading}
      {unsaved && <p class="failure">The browser will not store these games, so they last until you close the page.</p>}
      {report ? <Findings report={report} /> : <PlayerCard key={file} file={file} onChoose={onChoose} />}
    </FocusKeeper>
  );
}

function PlayerCard({ file: { games }, onChoose }: { file: GameFile; onChoose(player: Player): void }): VNode {
  const [text, setText] = useState("");
  const players = useMemo(() => playersIn(games), [games]);
  const found = useMemo(() => findPlayers(players, text), [players, text]);
  const listed = found.slice(0, MOST_LISTED);
  if (text.trim() && found.length > 1 && found.length <= MOST_LISTED) {
    listed.push(asOnePlayer(`Everyone named “${text.trim()}”`, found, games));
  }
  return (
    <Card title="Whose games?">
      <input
        id="player-filter"
        type="search"
        aria-label="Find a player"
        placeholder="Find a player"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && listed[0] && onChoose(listed[0])}
      />
      <ul id="players">
        {listed.map((player) => (
          <li key={player.name}>
            <Button onClick={() => onChoose(player)}>
              <span>{player.name}</span> <span class="faint">{tallied(player.games, "game")}</span>
            </Button>
          </li>
        ))}
      </ul>
      <p class="faint" role="status">
        {found.length === 0 && "No player has that name."}
        {found.length > MOST_LISTED &&
          `Type a name to find the other ${tallied(found.length - MOST_LISTED, "player")}.`}
      </p>
    </Card>
  );
}
