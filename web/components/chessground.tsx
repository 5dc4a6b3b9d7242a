/** Wraps chessground as a component, so that what it shows follows from props. `Board` adds the rules of chess. */
import { Chessground as createChessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { DrawShape } from "@lichess-org/chessground/draw";
import { read } from "@lichess-org/chessground/fen";
import type { Key, Piece } from "@lichess-org/chessground/types";
import { h, type RefObject, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface ChessgroundProps {
  /** What a screen reader says before it lists the pieces. */
  label: string;
  /** Plain data only. The handlers are the props below. */
  config: Config & { fen: string };
  shapes?: DrawShape[];
  /** CSS classes for squares, by their names. */
  squareClasses?: Record<string, string>;
  onMove?(from: Key, to: Key): void;
  onSelect?(square: Key): void;
  /** Receives the board part of a FEN after the player has changed the pieces. */
  onChange?(placement: string): void;
  api?: RefObject<Api | null>;
}

export function Chessground(props: ChessgroundProps): VNode {
  const { label, config, shapes = [], squareClasses = {} } = props;
  const element = useRef<HTMLDivElement>(null);
  const ownApi = useRef<Api>(null);
  const api = props.api ?? ownApi;
  const latest = useRef<ChessgroundProps | undefined>(props);
  latest.current = props;

  const applyConfig = (): void => {
    if (!latest.current) return;
    api.current?.cancelMove();
    api.current?.set(latest.current.config);
  };

  useLayoutEffect(() => {
    const after = (from: Key, to: Key): void => {
      latest.current?.onMove?.(from, to);
      // Chessground has moved the piece by itself. Once the props are up to date, they decide where it stands.
      if (latest.current?.onMove) queueMicrotask(applyConfig);
    };
    const ground = createChessground(element.current as HTMLElement, {
      ...config,
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
      premovable: { enabled: false },
      movable: { events: { after } },
      events: {
        select: (square) => latest.current?.onSelect?.(square),
        change: () => latest.current?.onChange?.(ground.getFen()),
      },
    });
    api.current = ground;
    return () => {
      latest.current = undefined;
      ground.destroy();
    };
  }, []);
  // These compare by value, so that an answer that leaves the position alone does not disturb a piece in hand.
  // The shapes go first. A config that turns the board redraws it, and chessground then misses shapes set in that frame.
  useLayoutEffect(() => api.current?.setAutoShapes(shapes), [JSON.stringify(shapes)]);
  useLayoutEffect(applyConfig, [JSON.stringify(config)]);
  useLayoutEffect(
    () => api.current?.set({ highlight: { custom: new Map(Object.entries(squareClasses) as [Key, string][]) } }),
    [JSON.stringify(squareClasses)],
  );

  const pieces = [...read(config.fen)].map(([square, { color, role }]) => `${color} ${role} ${square}`);
  // Chessground caches where it stands on the screen, and does not notice when text above pushes it along.
  const forgetBounds = (): void => api.current?.state.dom.bounds.clear();
  return (
    <div
      id="board"
      ref={element}
      role="img"
      aria-label={`${label}: ${pieces.join(", ")}`}
      onPointerDownCapture={forgetBounds}
    />
  );
}

/** A piece as the board draws it, for a button. */
export function PieceIcon({ color, role }: Piece): VNode {
  return <span class="cg-wrap">{h("piece", { class: `${color} ${role}` })}</span>;
}
