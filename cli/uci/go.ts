const COUNTS = ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate"] as const;
const KEYWORDS: readonly string[] = [...COUNTS, "infinite", "ponder", "searchmoves"];

/** The arguments of `go`, under the protocol's names. */
export type Go = Partial<Record<(typeof COUNTS)[number], number>> & {
  readonly infinite: boolean;
  readonly ponder: boolean;
  readonly searchmoves: readonly string[];
};

export function readGo(words: readonly string[]): Go {
  const following = (keyword: string) => {
    const rest = words.includes(keyword) ? words.slice(words.indexOf(keyword) + 1) : [];
    const end = rest.findIndex((word) => KEYWORDS.includes(word));
    return end < 0 ? rest : rest.slice(0, end);
  };
  const go: Go = {
    infinite: words.includes("infinite"),
    ponder: words.includes("ponder"),
    searchmoves: following("searchmoves"),
  };
  for (const name of COUNTS) {
    const count = Number(following(name)[0]);
    if (Number.isFinite(count)) go[name] = Math.trunc(count);
  }
  return go;
}

/** Whether only `stop` may end the search. */
export function isEndless(go: Go): boolean {
  const { wtime, btime, movetime, depth, nodes, mate } = go;
  return go.infinite || (wtime ?? btime ?? movetime ?? depth ?? nodes ?? mate) === undefined;
}
