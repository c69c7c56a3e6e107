import { defaultKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import codeStyles from "../../static/styles/code.css";
import variableStyles from "../../static/styles/variables.css";
import { hoverHelp } from "./help.ts";
import { llvm } from "./llvm.ts";
import { pointedLines } from "./pointer.ts";
import { setVariables, variableMarks, type Variables } from "./variables.ts";

const styles = new CSSStyleSheet();
styles.replaceSync(variableStyles + codeStyles);

/** What the editor and the read-only viewer share. */
export abstract class CodeView {
  protected readonly view: EditorView;

  constructor(host: HTMLElement, label: string, doc: string, onSelect: (name: string) => void, own: Extension) {
    // In a shadow root CodeMirror needs no <style> element, which the content security policy forbids.
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    const shared = [
      llvm,
      hoverHelp,
      pointedLines,
      lineNumbers(),
      highlightSpecialChars(),
      search({ top: true }),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      variableMarks(onSelect),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    this.view = new EditorView({ parent: root, root, doc, extensions: [shared, own] });
  }

  setVariables(variables: Variables): void {
    this.view.dispatch({ effects: setVariables.of(variables) });
  }

  destroy(): void {
    this.view.destroy();
  }
}
