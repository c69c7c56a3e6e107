import { history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { CodeView } from "./code-view.ts";

/** An inline message. Positions count UTF-16 units. */
interface Mark {
  from: number;
  to: number;
  severity: "note" | "warning" | "error";
  text: string;
}

export class Editor extends CodeView {
  constructor(host: HTMLElement, text: string, onEdit: () => void, onSelect: (name: string) => void) {
    super(host, "Input IR", text, onSelect, [
      // No limit, so that text which an example replaced can always be had back.
      history({ minDepth: Infinity }),
      keymap.of(historyKeymap),
      bracketMatching(),
      highlightActiveLineGutter(),
      lintGutter(),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) onEdit();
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

  /** Replaces everything, as one step that can be undone. */
  replaceText(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.length(), insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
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
