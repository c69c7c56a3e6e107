// Gives each LDS variable its colour wherever code names it, and selects it on a click or under the cursor.

import { type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { NAME } from "./llvm.ts";

export interface Variables {
  /** The number of each name's colour in variables.css. A name has no `@`. */
  colours: Map<string, number>;
  selected?: string;
}

export const setVariables = StateEffect.define<Variables>();

const current = StateField.define<Variables>({
  create: () => ({ colours: new Map() }),
  update: (value, { effects }) => effects.reduce((last, effect) => (effect.is(setVariables) ? effect.value : last), value),
});

const GLOBAL = new RegExp(`@(${NAME})`, "g");

function classesOf(name: string, { colours, selected }: Variables): string | undefined {
  const colour = colours.get(name);
  return colour === undefined ? undefined : `variable colour-${colour}${name === selected ? " selected" : ""}`;
}

function markVisibleNames(view: EditorView): DecorationSet {
  const marks: Range<Decoration>[] = [];
  for (const { from, to } of view.visibleRanges) {
    for (const { 0: text, index } of view.state.sliceDoc(from, to).matchAll(GLOBAL)) {
      const classes = classesOf(text.slice(1), view.state.field(current));
      if (classes) marks.push(Decoration.mark({ class: classes }).range(from + index, from + index + text.length));
    }
  }
  return Decoration.set(marks);
}

/** Decorations do not reach a diff's deleted lines, but llvm.ts has found their tokens. */
function markDeletedNames(view: EditorView): void {
  for (const token of view.contentDOM.querySelectorAll<HTMLElement>(".cm-deletedChunk .ir-global")) {
    token.dataset.ownClass ??= token.className;
    token.className = `${token.dataset.ownClass} ${classesOf(token.textContent.slice(1), view.state.field(current)) ?? ""}`;
  }
}

function nameAtCursor({ state }: EditorView): string | undefined {
  const { head, empty } = state.selection.main;
  const line = state.doc.lineAt(head);
  const column = head - line.from;
  if (!empty) return undefined;
  for (const { 0: text, index } of line.text.matchAll(GLOBAL)) {
    if (column <= index + text.length) return column >= index ? text.slice(1) : undefined;
  }
  return undefined;
}

export function variableMarks(onSelect: (name: string) => void): Extension {
  const select = (view: EditorView, name: string | undefined): void => {
    if (name !== undefined && view.state.field(current).colours.has(name)) onSelect(name);
  };
  return [
    current,
    ViewPlugin.define(
      (view) => ({
        marks: markVisibleNames(view),
        update(update: ViewUpdate) {
          const recoloured = update.state.field(current) !== update.startState.field(current);
          if (recoloured || update.docChanged || update.viewportChanged) this.marks = markVisibleNames(view);
        },
      }),
      { decorations: (plugin) => plugin.marks },
    ),
    EditorView.updateListener.of(({ view, transactions }) => {
      markDeletedNames(view);
      if (transactions.some((transaction) => transaction.isUserEvent("select"))) select(view, nameAtCursor(view));
    }),
    ViewPlugin.define((view) => {
      // CodeMirror's own handlers skip events inside widgets.
      const onClick = ({ target }: Event): void => {
        if (target instanceof Element) select(view, target.closest(".variable")?.textContent.slice(1));
      };
      view.contentDOM.addEventListener("click", onClick);
      return { destroy: () => { view.contentDOM.removeEventListener("click", onClick); } };
    }),
  ];
}
