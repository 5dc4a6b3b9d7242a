/**
 * Decides which view is on show, and keeps the address and the browser's history in step with the state.
 *
 * Each view keeps its own state while another is on show. One view opens another by following a link.
 * Every history entry holds the state of all views, so that a reload loses nothing.
 */
import type { VNode } from "preact";
import { messageOf } from "../failure.ts";
import { type Link, readLinks, writeFragment } from "../link.ts";
import { createSlice, type Slice, subscribe } from "./store.ts";

export interface View<State = unknown> {
  /** The text of its tab, and its key in a history entry. */
  name: string;
  /** Such a view is reached only by links. */
  hasNoTab?: boolean;
  /** Undefined until the view is first opened. */
  slice: Slice<State | undefined>;
  render(state: State): VNode;
  /** The state to show when its tab is chosen. `game` is what the view before it had on the board. */
  enter(state: State | undefined, game: Link | undefined): State;
  /** What its tab opens when the view is on show already. */
  top?: State;
  /** The game on its board, for the view whose tab is chosen next. */
  game?(state: State): Link | undefined;
  /** Returns undefined for a link that is not meant for this view, and throws for a damaged one. */
  fromLink(link: Link): State | undefined;
  toLink(state: State): Link;
  /** A view whose state is not plain data converts it to and from a history entry. */
  save?(state: State): unknown;
  restore?(saved: unknown): State;
}

/** A view that keeps nothing in the history. The link `#view=ID` opens it. */
export function plainView(name: string, id: string, render: () => VNode): View<object> {
  return {
    name,
    slice: createSlice<object | undefined>(undefined),
    render,
    enter: () => ({}),
    fromLink: ({ view }) => (view === id ? {} : undefined),
    toLink: () => ({ view: id }),
  };
}

export type Views = readonly [home: View, ...others: View[]];

interface HistoryEntry {
  version: number;
  shown: string;
  states: Record<string, unknown>;
}

/** Raise it when a view's saved state changes its shape. An entry of another version is opened from its address. */
const VERSION = 3;
/** Browsers refuse a flood of changes to the history, such as a held arrow key makes. */
const FLOOD = { saves: 40, windowMs: 10_000, pauseMs: 200 };

/** `notice` says what was wrong with the link that opened the page. */
export const navigation = createSlice<{ shown?: View; notice?: string }>({});

let views: Views;
let recentSaves: number[] = [];
let pendingSave: ReturnType<typeof setTimeout> | undefined;

function saveEntry(method: "pushState" | "replaceState"): void {
  clearTimeout(pendingSave);
  const { shown } = navigation.get();
  if (!shown) return;
  const states = views.map(({ name, slice, save = (state) => state }) => [name, slice.get() && save(slice.get())]);
  const entry: HistoryEntry = { version: VERSION, shown: shown.name, states: Object.fromEntries(states) };
  history[method](entry, "", location.pathname + writeFragment(shown.toLink(shown.slice.get())));
}

/** Saves a change at once, unless changes come in a flood. Then it waits for a pause. */
function saveChange(): void {
  const now = performance.now();
  recentSaves = recentSaves.filter((time) => now - time < FLOOD.windowMs);
  clearTimeout(pendingSave);
  if (recentSaves.length < FLOOD.saves) {
    recentSaves.push(now);
    saveEntry("replaceState");
  } else {
    pendingSave = setTimeout(() => saveEntry("replaceState"), FLOOD.pauseMs);
  }
}

/** Shows a view in a new history entry, so that Back returns to the present one, unless it `replaces` that. */
export function open<State>(view: View<State>, state: State, { replaces = false } = {}): void {
  if (!replaces) saveEntry("replaceState");
  view.slice.set(state);
  navigation.set({ shown: view });
  saveEntry(replaces ? "replaceState" : "pushState");
  if (!replaces) scrollTo(0, 0);
}

/** Opens the first of the links that a view takes, and says whether there was one. Throws if it is damaged. */
export function follow(links: readonly Link[], options?: { replaces: boolean }): boolean {
  for (const link of links) {
    for (const view of views) {
      const state = view.fromLink(link);
      if (!state) continue;
      open(view, state, options);
      return true;
    }
  }
  return false;
}

export function chooseTab(view: View): void {
  const { shown } = navigation.get();
  if (view !== shown) open(view, view.enter(view.slice.get(), shown?.game?.(shown.slice.get())));
  else if (view.top && writeFragment(view.toLink(view.top)) !== (location.hash || "#")) open(view, view.top);
}

function openHome(): void {
  open(views[0], views[0].enter(undefined, undefined), { replaces: true });
}

function openAddress(): void {
  const links = readLinks(location);
  try {
    if (!follow(links, { replaces: true })) openHome();
  } catch (error) {
    let instead = "its last move is left out";
    try {
      // A link that was cut short in its last move still has all the others.
      const shortened = links.map((link) => ({ ...link, moves: link.moves?.replace(/,?[^,]*$/, "") || undefined }));
      if (!follow(shortened, { replaces: true })) throw error;
    } catch {
      instead = "here is the course instead";
      openHome();
    }
    const notice = `That link is cut short or damaged, so ${instead}. ${messageOf(error)}`;
    navigation.set({ ...navigation.get(), notice });
  }
}

/** Back and Forward restore only the view that the entry showed, so the other views keep their latest state. */
function openEntry(): void {
  const entry: HistoryEntry | undefined = history.state?.version === VERSION ? history.state : undefined;
  const shown = views.find(({ name }) => name === entry?.shown);
  if (!entry || !shown) {
    openAddress();
    return;
  }
  try {
    for (const { name, slice, restore = (saved: unknown) => saved } of views) {
      const saved = entry.states[name];
      if (saved && (name === shown.name || !slice.get())) slice.set(restore(saved));
    }
    navigation.set({ shown });
  } catch {
    // The player may have played a game on past the length that the PGN reader takes.
    openAddress();
  }
}

export function startNavigation(all: Views): void {
  views = all;
  let queued = false;
  // One action may change several slices, and only the state after all of them belongs in the history.
  subscribe(() => {
    if (queued) return;
    queued = true;
    queueMicrotask(() => {
      queued = false;
      saveChange();
    });
  });
  addEventListener("popstate", openEntry);
  openEntry();
}
