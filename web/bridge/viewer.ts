import { Change, unifiedMergeView } from "@codemirror/merge";
import { type ChangeSpec, Compartment, EditorState, type Extension, type Line, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { CodeView } from "./code-view.ts";

const diffSlot = new Compartment();

interface LineRange {
  start: number;
  end: number;
}

/** Lines that the passes replaced, counted from 0. */
interface Hunk {
  before: LineRange;
  after: LineRange;
}

/** How many pieces two lists share at their start and at their end. */
function sharedEnds(a: string[], b: string[]): [number, number] {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

function lengthOf(pieces: string[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

/** The part of a rewritten line that lies between its unchanged first and last words. */
function changeInLine(before: Line, after: Line): Change {
  const words = before.text.split(/(?=[ ,])/);
  const [head, tail] = sharedEnds(words, after.text.split(/(?=[ ,])/));
  const [prefix, suffix] = [lengthOf(words.slice(0, head)), lengthOf(words.slice(words.length - tail))];
  return new Change(before.from + prefix, before.to - suffix, after.from + prefix, after.to - suffix);
}

/** Past this many, one edit for each changed line is slower than one edit for them all. */
const MOST_EDITS = 2000;

/** Edits that turn `doc` into `text` and spare most lines, so that those are neither redrawn nor scrolled away. */
function editsTo(text: string, doc: Text): ChangeSpec {
  const [old, lines] = [doc.toJSON(), text.split("\n")];
  if (lines.length === old.length) {
    const changed: number[] = [];
    lines.forEach((line, index) => line === old[index] || changed.push(index));
    if (changed.length <= MOST_EDITS) {
      return changed.map((index) => ({ from: doc.line(index + 1).from, to: doc.line(index + 1).to, insert: lines[index] }));
    }
  }
  // Each side keeps a line between the shared ends, so that no line break is left over.
  const [head, tail] = sharedEnds(old, lines);
  const spare = Math.min(old.length, lines.length) - 1;
  const first = Math.min(head, spare);
  const last = Math.min(tail, spare - first);
  const insert = Text.of(lines.slice(first, lines.length - last));
  return { from: doc.line(first + 1).from, to: doc.line(old.length - last).to, insert };
}

function firstWord(line: Line): string | undefined {
  return /\S+/.exec(line.text)?.[0];
}

function changesOf(hunk: Hunk, before: Text, after: Text): Change[] {
  const [old, now] = [{ ...hunk.before }, { ...hunk.after }];
  // Where a hunk also adds or drops lines, its last ones are paired for as long as they start alike.
  const isEven = old.end - old.start === now.end - now.start;
  const paired: Change[] = [];
  for (; old.end > old.start && now.end > now.start; old.end--, now.end--) {
    const [from, to] = [before.line(old.end), after.line(now.end)];
    if (!isEven && firstWord(from) !== firstWord(to)) break;
    paired.push(changeInLine(from, to));
  }
  paired.reverse();
  if (isEven) return paired;
  // Printed IR ends in a newline, so there is always a line after the hunk.
  const offsets = (text: Text, { start, end }: LineRange) => [text.line(start + 1).from, text.line(end + 1).from] as const;
  return [new Change(...offsets(before, old), ...offsets(after, now)), ...paired];
}

/** A longer text is shown in a task of its own, so that a key can get in between decoding it and drawing it. */
const LONG_TEXT = 1_000_000;

/** Read-only IR, alone or as a diff. */
export class Viewer extends CodeView {
  private waiting: ReturnType<typeof setTimeout> | undefined;
  /** The last diff's old side, which an edit leaves alone if it is a pinned run's. */
  private before = { text: "", doc: Text.empty };

  constructor(host: HTMLElement, onSelect: (name: string) => void) {
    super(host, "Output IR", "", onSelect, [diffSlot.of([]), EditorState.readOnly.of(true), EditorView.lineWrapping]);
  }

  showText(text: string): void {
    this.show(text, () => []);
  }

  /** The worker has already compared the lines, so that a large diff does not hold up typing. */
  showDiff(beforeText: string, afterText: string, hunks: Hunk[]): void {
    if (beforeText !== this.before.text) this.before = { text: beforeText, doc: Text.of(beforeText.split("\n")) };
    const before = this.before.doc;
    this.show(afterText, (after) =>
      unifiedMergeView({
        original: before,
        mergeControls: false,
        gutter: false,
        collapseUnchanged: { margin: 4, minSize: 16 },
        diffConfig: { override: () => hunks.flatMap((hunk) => changesOf(hunk, before, after)) },
      }),
    );
  }

  override destroy(): void {
    clearTimeout(this.waiting);
    super.destroy();
  }

  private show(text: string, diffFor: (doc: Text) => Extension): void {
    clearTimeout(this.waiting);
    if (text.length < LONG_TEXT) this.draw(text, diffFor);
    else this.waiting = setTimeout(() => { this.draw(text, diffFor); });
  }

  private draw(text: string, diffFor: (doc: Text) => Extension): void {
    // A diff's hunks fit one text only, so the old diff goes before the text changes, and the new one comes after.
    const bare = this.view.state.update({ effects: diffSlot.reconfigure([]) });
    const edited = bare.state.update({ changes: editsTo(text, bare.newDoc) });
    this.view.dispatch([bare, edited, edited.state.update({ effects: diffSlot.reconfigure(diffFor(edited.newDoc)) })]);
  }
}
