/** Writes all that the page has stored to one file, and merges such a file into what is stored here. */

import { today } from "../../lib/clock.ts";
import { Failure } from "../failure.ts";
import { PREFIX, readItem, storedItems, TOKEN_KEY, writeItems } from "../state/storage.ts";
import { standingIn } from "./progress.ts";

const FORMAT = "lucena-progress";
const VERSION = 1;
/** Browsers store about 5 million characters for a site, so a larger file cannot have come from one. */
const MOST_BYTES = 20_000_000;

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => value instanceof Object && !Array.isArray(value);

export function progressFile(): File {
  const keys = [...storedItems().keys()].filter((key) => key !== TOKEN_KEY);
  const items = Object.fromEntries(keys.map((key) => [PREFIX + key, readItem(key)]));
  const name = `${FORMAT}-${today()}.json`;
  return new File([JSON.stringify({ format: FORMAT, version: VERSION, items }, null, 1)], name, {
    type: "application/json",
  });
}

async function itemsIn(file: File): Promise<Fields> {
  const content: unknown = file.size <= MOST_BYTES && (await new Response(file).json().catch(() => undefined));
  if (isFields(content) && content.format === FORMAT) {
    if (Number(content.version) > VERSION) throw new Failure(`${file.name} was saved by a newer version of Lucena.`);
    if (isFields(content.items)) return content.items;
  }
  throw new Failure(`${file.name} is not a whole progress file. Choose one that "Save to a file" made.`);
}

/** These items hold only times, of which the later one counts. */
const TIMES = ["seen", "streak"];

/** A result beats an exercise that was only added, and of two results the later wins. No other field is dropped. */
function merge(key: string, here: Fields, there: Fields): Fields {
  if (TIMES.includes(key)) {
    const later = Object.entries(there).filter(([name, time]) => Number(time) > (Number(here[name]) || 0));
    return { ...here, ...Object.fromEntries(later) };
  }
  const [own, loaded] = [standingIn(here), standingIn(there)];
  if (!own || !loaded) return own ? here : loaded ? there : { ...there, ...here };
  const lead = Number(Boolean(loaded.result)) - Number(Boolean(own.result)) || loaded.at - own.at;
  const [winner, { level: _level, since: _since, ...loser }] = lead > 0 ? [there, here] : [here, there];
  return { ...loser, ...winner };
}

/** Returns how many of the stored items were added or brought up to date. */
export async function loadProgress(file: File): Promise<number> {
  const changed = Object.entries(await itemsIn(file)).flatMap(([name, there]) => {
    if (!name.startsWith(PREFIX) || !isFields(there)) return [];
    const key = name.slice(PREFIX.length);
    const here = readItem(key);
    const merged = merge(key, here, there);
    const differs = Object.keys({ ...here, ...merged }).some(
      (field) => JSON.stringify(here[field]) !== JSON.stringify(merged[field]),
    );
    return differs ? [[key, merged] as const] : [];
  });
  writeItems(changed);
  return changed.length;
}
