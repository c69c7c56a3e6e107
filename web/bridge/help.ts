// Explains the term under the pointer, or at the cursor on F1. web/ui/src/teaching/help.rs finds the words.

import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltip, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";

interface Help {
  /** How far the term reaches on each side of the place. */
  before: number;
  after: number;
  title: string;
  text: { text: string; style: "span" | "em" | "strong" | "code" }[];
}

type Explain = (before: string, after: string) => Help | undefined;

let explain: Explain | undefined;

export function provideHelp(source: Explain): void {
  explain = source;
}

/** Enough for the longest symbol that is demangled. A line may be megabytes long. */
const REACH = 4200;

function helpAt({ state }: EditorView, at: number): Help | undefined {
  const { from, to } = state.doc.lineAt(at);
  return explain?.(state.sliceDoc(Math.max(from, at - REACH), at), state.sliceDoc(at, Math.min(to, at + REACH)));
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const hover = hoverTooltip(
  (view, at, side): Tooltip | null => {
    // A diff's deleted lines are not in the document, so `at` would be in the line after them.
    const help = view.contentDOM.querySelector(".cm-deletedChunk:hover") && side > 0 ? undefined : helpAt(view, at);
    if (!help) return null;
    const runs = help.text.map(({ style, text }) => element(style, text));
    const dom = element("div", element("code", help.title), element("p", ...runs));
    Object.assign(dom, { className: "help", role: "tooltip" });
    return { pos: at - help.before, end: at + help.after, create: () => ({ dom }) };
  },
  { hideOnChange: true },
);

function explainCursor(view: EditorView): boolean {
  const at = view.state.selection.main.head;
  const help = helpAt(view, at);
  const words = help ? `${help.title}. ${help.text.map(({ text }) => text).join("")}` : "No help for this word";
  view.dispatch({ effects: EditorView.announce.of(words) });
  activateHover(view, at, -1, { tooltip: hover, until: () => !view.hasFocus });
  return true;
}

function close(view: EditorView): boolean {
  const isOpen = view.state.field(hover.active).length > 0;
  if (isOpen) view.dispatch({ effects: closeHoverTooltip(hover) });
  return isOpen;
}

export const hoverHelp: Extension = [
  hover,
  keymap.of([{ key: "F1", run: explainCursor }, { key: "Escape", run: close }]),
  EditorView.contentAttributes.of({ "aria-description": "F1 explains the term at the cursor" }),
  EditorView.theme({
    ".help": { maxWidth: "min(27rem, 84vw)", padding: "0.4rem 0.6rem", font: "0.875rem / 1.45 var(--sans)" },
    ".help code": { font: "0.93em var(--mono)", overflowWrap: "anywhere" },
    ".help > code": { color: "var(--quiet)" },
    ".help > code:has(+ :empty)": { color: "inherit" },
    ".help p": { margin: 0 },
  }),
];
