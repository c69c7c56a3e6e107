// Marks what a lesson points at. Things are found by the words on them, so no view needs to know of lessons.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";

interface Point {
  area: keyof typeof AREAS;
  /** The label of the card or table that holds it. */
  within?: string;
  text: string;
  line?: number;
}

const AREAS = { input: ".pane.input", view: '[role="tabpanel"]', messages: ".diagnostics" };
const ROWS = "tr, li, dl > div, .message";

let points: Point[] = [];
let shouldScroll = false;
let frame = 0;
const codeViews = new Set<EditorView>();
const redraws = new MutationObserver(markSoon);
const resizes = new ResizeObserver(() => {
  shouldScroll = true;
  markSoon();
});

export function pointAt(wanted: Point[]): void {
  if (points.length + wanted.length === 0) return;
  [points, shouldScroll] = [wanted, true];
  redraws.disconnect();
  resizes.disconnect();
  const main = document.querySelector("main");
  if (main && wanted.length > 0) {
    redraws.observe(document.body, { subtree: true, childList: true, characterData: true });
    resizes.observe(main);
  }
  markSoon();
}

function markSoon(): void {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    for (const old of document.querySelectorAll("[data-pointed]")) old.removeAttribute("data-pointed");
    for (const [name, selector] of Object.entries(AREAS)) {
      const area = document.querySelector(selector);
      if (area) markArea(area, points.filter((point) => point.area === name));
    }
    shouldScroll = false;
  });
}

function markArea(area: Element, own: Point[]): void {
  const found = own.flatMap((point) => find(area, point));
  for (const element of found) element.setAttribute("data-pointed", "");
  const [first, last] = [found[0], found.at(-1)].map((element) => element?.getBoundingClientRect());
  const { top } = area.getBoundingClientRect();
  if (shouldScroll && first && last) reveal(area, first.top - top + area.scrollTop, last.bottom - top + area.scrollTop);
  for (const view of codeViews) {
    if (area.contains((view.root as ShadowRoot).host)) markLines(view, own);
  }
}

/** What has the text as its label, or else the messages that hold it and the innermost rows with a cell that starts with it. */
function find(area: Element, { within, text }: Point): Element[] {
  const labelled = (parent: Element, label: string) => [...parent.querySelectorAll(`[aria-label="${CSS.escape(label)}"]`)];
  return (within === undefined ? [area] : labelled(area, within)).flatMap((scope) => {
    const starts = (row: Element) =>
      row.matches(".message") ? row.textContent.includes(text) : [...row.children].some((cell) => cell.textContent.startsWith(text));
    const rows = [...scope.querySelectorAll(ROWS)].filter(starts);
    const whole = labelled(scope, text);
    return whole.length > 0 ? whole : rows.filter((row) => !rows.some((other) => other !== row && row.contains(other)));
  });
}

/** Scrolls as little from the top as it can. It moves this element alone, as on a phone the lesson's text must stay in sight. */
function reveal(scroller: Element, top: number, bottom: number): void {
  const margin = Math.min(48, scroller.clientHeight / 6);
  scroller.scrollTop = Math.min(top - margin, bottom + margin - scroller.clientHeight);
}

const setLines = StateEffect.define<DecorationSet>();
const pointedLine = Decoration.line({ attributes: { "data-pointed": "" } });

function markLines(view: EditorView, own: Point[]): void {
  const starts: number[] = [];
  for (let number = 1; own.length > 0 && number <= view.state.doc.lines; number++) {
    const { from, text } = view.state.doc.line(number);
    if (own.some((point) => text.includes(point.text) && (point.line ?? number) === number)) starts.push(from);
  }
  view.dispatch({ effects: setLines.of(Decoration.set(starts.map((start) => pointedLine.range(start)))) });
  const [first, last] = [starts[0], starts.at(-1)];
  if (!shouldScroll || first === undefined || last === undefined) return;
  // Until wrapped lines have been measured, their heights are guesses.
  view.requestMeasure({
    read: () => [view.lineBlockAt(first).top, view.lineBlockAt(last).bottom] as const,
    write: (extent) => {
      reveal(view.scrollDOM, ...extent);
    },
  });
}

export const pointedLines: Extension = [
  StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (lines, { effects, changes }) => effects.reduce((last, effect) => (effect.is(setLines) ? effect.value : last), lines.map(changes)),
    provide: (field) => EditorView.decorations.from(field),
  }),
  ViewPlugin.define((view) => {
    codeViews.add(view);
    return { destroy: () => codeViews.delete(view) };
  }),
  EditorView.theme({ "[data-pointed]": { outline: "var(--pointer)", outlineOffset: "-2px", backgroundColor: "var(--pointer-wash)" } }),
];
