// Highlighting for LLVM IR. It only colours tokens: the engine decides what is valid.
//
// No token spans lines, so the lines on screen are all that is read. CodeMirror's own languages parse ahead, in slices
// of 100 ms that hold up typing.

import { EditorState, type Extension, Prec, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** What follows `@` or `%`. */
export const NAME = String.raw`(?:[-\w$.]+|"[^"]*")`;

/** The first match wins. Other words are keywords of the quiet kind, such as `align` and `nounwind`. */
const TOKENS: [RegExp, string?][] = [
  [/;.*/, "comment"],
  [new RegExp(`@${NAME}`), "global"],
  [new RegExp(`%${NAME}`), "local"],
  [/[!#^$][-\w$.]*/, "metadata"],
  [/c?"[^"]*"?/, "string"],
  [/[-\w$.]+:(?=\s*(?:;|$))/, "label"],
  [/[us]?0x[KLMHR]?[\da-fA-F]+|[-+]?\d+(?:\.\d*(?:[eE][-+]?\d+)?)?/, "constant"],
  [/(?:true|false|null|none|undef|poison|zeroinitializer)\b/, "constant"],
  [/(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|label|metadata|token|addrspace)\b/, "type"],
  [/(?:define|declare|global|constant|alias|ifunc|type|target|attributes|source_filename|amdgpu_kernel)\b/, "keyword"],
  [/(?:ret|br|switch|indirectbr|invoke|callbr|resume|unreachable|call|phi|select|freeze|[if]cmp)\b/, "keyword"],
  [/(?:f?(?:add|sub|mul)|[usf](?:div|rem)|fneg|shl|[la]shr|and|or|xor|landingpad|va_arg)\b/, "keyword"],
  [/(?:alloca|load|store|fence|cmpxchg|atomicrmw|getelementptr|(?:extract|insert)(?:element|value))\b/, "keyword"],
  [/(?:(?:fp)?trunc|(?:[zs]|fp)ext|fpto[us]i|[us]itofp|ptrto(?:int|addr)|inttoptr)\b/, "keyword"],
  [/(?:bitcast|addrspacecast|shufflevector)\b/, "keyword"],
  [/[\w.]+/],
];

const ANY_TOKEN = new RegExp(TOKENS.map(([pattern]) => `(${pattern.source})`).join("|"), "g");

/** In characters. The rest of a line stays plain, and so does a longer run of deleted lines, which is drawn whole. */
const MOST_COLOURED = 5000;

function* tokens(line: string): Generator<{ from: number; to: number; className: string }> {
  for (const match of line.slice(0, MOST_COLOURED).matchAll(ANY_TOKEN)) {
    const kind = TOKENS[match.indexOf(match[0], 1) - 1]?.[1];
    if (kind) yield { from: match.index, to: match.index + match[0].length, className: `ir-${kind}` };
  }
}

function markVisibleLines({ visibleRanges, state: { doc } }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  // A long line may be in several ranges.
  let next = 0;
  for (const range of visibleRanges) {
    for (next = Math.max(next, range.from); next <= range.to; ) {
      const line = doc.lineAt(next);
      for (const { from, to, className } of tokens(line.text)) {
        marks.add(line.from + from, line.from + to, Decoration.mark({ class: className }));
      }
      next = line.to + 1;
    }
  }
  return marks.finish();
}

/** The line is already in parts, where some of its words changed. */
function colourDeletedLine(line: Element): void {
  const found = [...tokens(line.textContent)];
  let start = 0;
  for (const part of [...line.childNodes]) {
    const [text, pieces] = [part.textContent ?? "", document.createDocumentFragment()];
    let done = 0;
    for (const { from, to, className } of found.filter(({ from, to }) => to > start && from < start + text.length)) {
      const first = Math.max(from - start, 0);
      const token = Object.assign(document.createElement("span"), { className, textContent: text.slice(first, to - start) });
      pieces.append(text.slice(done, first), token);
      done = to - start;
    }
    pieces.append(text.slice(done));
    if (part instanceof Element) part.replaceChildren(pieces);
    else part.replaceWith(pieces);
    start += text.length;
  }
}

/** A diff's deleted lines are widgets, which decorations do not reach. */
function colourDeletedLines({ view }: ViewUpdate): void {
  for (const chunk of view.contentDOM.querySelectorAll(".cm-deletedChunk:not([data-seen])")) {
    chunk.setAttribute("data-seen", "");
    if (chunk.textContent.length <= MOST_COLOURED) chunk.querySelectorAll("del").forEach(colourDeletedLine);
  }
}

const highlighter = ViewPlugin.define(
  (view) => ({
    marks: markVisibleLines(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.marks = markVisibleLines(view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const llvm: Extension = [
  // Innermost, so that no token splits a variable's mark or a change's.
  Prec.high(highlighter),
  EditorView.updateListener.of(colourDeletedLines),
  EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
];
