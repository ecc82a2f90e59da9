// The shapes that the scripts of static/js share, for the type checker only.

type Page = DOMStringMap & Record<"base" | "events" | "outbox" | "held" | "qr" | "build" | "shown", string>;
type Seats = "seat" | "mine" | "usual" | "holder" | "turn";
type Facts = DOMStringMap & Record<"version" | "phase" | "corrections" | "mode" | Seats, string>;
type Field = HTMLElement & { dataset: Record<"path" | "was" | "kind" | "label", string> };

interface Window {
  catalogue?: { plural(count: number): number; messages: Record<string, string | string[]> };
}

interface Update {
  facts: Record<string, string | number>;
  regions: Record<string, string>;
  build?: string;
}

interface Tap {
  op?: string;
  entries?: Record<string, unknown>[];
  seat?: number;
  seen?: number;
  phase?: string;
  corrections?: number;
  withdrawn?: boolean;
}

/** A tap in the outbox. Later versions must still read these. */
interface Item {
  tap: Tap & { id: string };
  label: string;
  text: string;
  order: number;
  made: number;
  draft?: string;
  untried?: boolean;
  refusal?: { error: string; html?: string; unanswered?: unknown[] };
  failed?: boolean;
}

interface Held {
  version: number;
  text: string;
  tag?: string;
}

interface Bundle {
  version: number;
  edition: string;
  kept: number[];
  fresh: Record<string, [tag: string, text: string]>;
}

interface HtmxContext {
  sourceElement: Element;
  request?: { action: string };
  fetch?: unknown;
  tabbed?: boolean;
  anew?: boolean;
}

declare const htmx: {
  ajax(method: string, address: string, options: { target: Element; source: Element }): Promise<void>;
  swap(context: { sourceElement: Element; target: Element; text: string; swap: string }): Promise<void>;
  process(element: Element): void;
};

interface Navigator {
  standalone?: boolean;
}

interface DocumentEventMap {
  "companion:accepted": CustomEvent<{ version: number; item: Item }>;
  "companion:connection": Event;
  "companion:drawn": CustomEvent<{ regions?: string[]; sheet?: HTMLElement; opened?: boolean }>;
  "companion:held": Event;
  "companion:outbox": Event;
  "companion:update": CustomEvent<Update>;
  "htmx:after:swap": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:before:process": Event;
  "htmx:before:request": CustomEvent<{ ctx: HtmxContext }>;
}
