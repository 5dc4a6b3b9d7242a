/** Reads and writes the fields of the page's links, such as `#fen=…&goal=win`. docs/trainer.md lists them. */

export type Link = Readonly<Record<string, string | undefined>>;

/** The page writes the fragment, which can hold a game of any length. A link written by hand may use the query. */
export function readLinks({ hash, search }: { hash: string; search: string }): Link[] {
  return [hash.slice(1), search].map((part) =>
    Object.fromEntries([...new URLSearchParams(part)].filter(([, value]) => value !== "")),
  );
}

/** Slashes and commas stay as they are and spaces become underscores, so that people can read the link. */
export function writeFragment(link: Link): string {
  const encode = (value: string): string =>
    encodeURIComponent(value.replaceAll(" ", "_")).replace(/%2F|%2C/g, decodeURIComponent);
  const fields = Object.entries(link).flatMap(([name, value]) => (value ? `${name}=${encode(value)}` : []));
  return `#${fields.join("&")}`;
}

/** The value, if it is one of the choices. */
export function oneOf<Choice>(choices: readonly Choice[], value: unknown): Choice | undefined {
  return choices.find((choice) => choice === value);
}
