import { history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { CodeView } from "./code-view.ts";
import { lineSelection, selectedLines, selectLines } from "./lines.ts";

/** An inline message. Positions count UTF-16 units. */
interface Mark {
  from: number;
  to: number;
  severity: "note" | "warning" | "error";
  text: string;
}

/** Marks text that the page put there, which is no edit of the user's. */
const loaded = Annotation.define<boolean>();

/** The end of a compiler's output is all attributes and metadata. */
const pastedModulesStartAtTheTop = EditorState.transactionFilter.of((edit) => {
  const { from, to } = edit.startState.selection.main;
  const isModule = edit.isUserEvent("input.paste") && to - from === edit.startState.doc.length && edit.newDoc.lines > 100;
  return isModule ? [edit, { selection: { anchor: 0 }, sequential: true }] : edit;
});

export class Editor extends CodeView {
  private hasLoaded = false;

  constructor(host: HTMLElement, onEdit: () => void, onSelect: (name: string) => void) {
    super(host, "Input IR", "", onSelect, [
      // Limited, so that editing does not grow memory. Text that an example replaced is kept as a draft.
      history({ minDepth: 500 }),
      keymap.of(historyKeymap),
      bracketMatching(),
      highlightActiveLineGutter(),
      lintGutter(),
      lineSelection,
      pastedModulesStartAtTheTop,
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((step) => step.docChanged && !step.annotation(loaded))) onEdit();
      }),
    ]);
  }

  /** In UTF-16 units. Unlike `text`, this copies nothing. */
  length(): number {
    return this.view.state.doc.length;
  }

  text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces everything, as one step that can be undone, and selects from the first of `lines` to the second. */
  load(text: string, lines?: Uint32Array): void {
    const isFirst = !this.hasLoaded && this.length() === 0;
    if (text.length !== this.length() || text !== this.text()) {
      this.view.dispatch({
        changes: { from: 0, to: this.length(), insert: text },
        selection: { anchor: 0 },
        scrollIntoView: true,
        annotations: [loaded.of(true), isFirst ? Transaction.addToHistory.of(false) : isolateHistory.of("full")],
      });
    }
    this.hasLoaded = true;
    if (String(lines) !== String(this.selectedLines())) selectLines(this.view, lines?.[0], lines?.[1]);
  }

  selectedLines(): Uint32Array | undefined {
    const lines = selectedLines(this.view.state);
    return lines && Uint32Array.from(lines);
  }

  /** Makes changes that are given in order of position, as one step that can be undone, and shows the first. */
  changeText(changes: { from: number; to: number; insert: string }[]): void {
    const anchor = changes[0]?.from ?? 0;
    this.view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  setMarks(marks: Mark[]): void {
    const diagnostics = marks.map(({ from, to, severity, text }): Diagnostic => ({
      from: this.clamp(from),
      to: this.clamp(to),
      severity: severity === "note" ? "info" : severity,
      message: text,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  jumpTo(position: number): void {
    const anchor = this.clamp(position);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
    // On a narrow screen the editor itself may have scrolled out of sight.
    this.view.dom.scrollIntoView({ block: "nearest" });
  }

  private clamp(position: number): number {
    return Math.min(position, this.length());
  }
}
