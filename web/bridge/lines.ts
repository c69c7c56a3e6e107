// The selected lines, which a link points at. A press on a line's number selects it, and Shift extends that.

import { type EditorState, type Extension, RangeSet } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";

/** The first and the last, from 1. */
export function selectedLines({ selection, doc }: EditorState): [number, number] | undefined {
  const { from, to, empty } = selection.main;
  return empty ? undefined : [doc.lineAt(from).number, doc.lineAt(to - 1).number];
}

/** Selects whole lines and shows the first, or with no lines clears the selection. */
export function selectLines(view: EditorView, first?: number, last?: number): void {
  const { doc, selection } = view.state;
  if (first === undefined || last === undefined) {
    view.dispatch({ selection: { anchor: selection.main.from } });
    return;
  }
  const { anchor, head } = wholeLines(view.state, Math.min(first, doc.lines), Math.min(last, doc.lines));
  view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
}

function wholeLines({ doc }: EditorState, one: number, other: number): { anchor: number; head: number } {
  const [first, last] = [Math.max(1, Math.min(one, other)), Math.max(1, one, other)];
  return { anchor: doc.line(first).from, head: Math.min(doc.line(last).to + 1, doc.length) };
}

const picked = Decoration.line({ class: "cm-picked" });

/** The browser shows a selection only while the editor has the focus. */
function marks({ state, viewport }: EditorView): RangeSet<Decoration> {
  const [first, last] = selectedLines(state) ?? [1, 0];
  const ranges = [];
  const end = Math.min(last, state.doc.lineAt(viewport.to).number);
  for (let line = Math.max(first, state.doc.lineAt(viewport.from).number); line <= end; line++) {
    ranges.push(picked.range(state.doc.line(line).from));
  }
  return RangeSet.of(ranges);
}

export const lineSelection: Extension = [
  EditorView.decorations.of(marks),
  EditorView.theme({
    "&:not(.cm-focused) .cm-picked": { backgroundColor: "color-mix(in srgb, var(--accent) 10%, transparent)" },
    ".cm-picked": { boxShadow: "inset 3px 0 var(--accent)" },
    ".cm-lineNumbers": { cursor: "pointer" },
  }),
  lineNumbers({
    domEventHandlers: {
      mousedown(view, block, event) {
        const line = view.state.doc.lineAt(block.from).number;
        const start = (event as MouseEvent).shiftKey ? (selectedLines(view.state)?.[0] ?? line) : line;
        view.dispatch({ selection: wholeLines(view.state, start, line) });
        return true;
      },
    },
  }),
];
