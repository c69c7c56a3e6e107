// Highlighting for LLVM IR. It only colours tokens: the engine decides what is valid.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** What follows `@` or `%`. */
export const NAME = String.raw`(?:[-\w$.]+|"[^"]*")`;

/** The first match wins. Other words are keywords of the quiet kind, such as `align` and `nounwind`. */
const TOKENS: [RegExp, keyof typeof tags | null][] = [
  [/^;.*/, "comment"],
  [new RegExp(`^@${NAME}`), "namespace"],
  [new RegExp(`^%${NAME}`), "variableName"],
  [/^[!#^$][-\w$.]*/, "meta"],
  [/^c?"[^"]*"?/, "string"],
  [/^[-\w$.]+:(?=\s*(?:;|$))/, "labelName"],
  [/^(?:[us]?0x[KLMHR]?[\da-f]+|[-+]?\d+(?:\.\d*(?:e[-+]?\d+)?)?)/i, "number"],
  [/^(?:true|false|null|none|undef|poison|zeroinitializer)\b/, "number"],
  [/^(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|label|metadata|token|addrspace)\b/, "typeName"],
  [/^(?:define|declare|global|constant|alias|ifunc|type|target|attributes|source_filename|amdgpu_kernel)\b/, "keyword"],
  [/^(?:ret|br|switch|indirectbr|invoke|callbr|resume|unreachable|call|phi|select|freeze|[if]cmp)\b/, "keyword"],
  [/^(?:f?(?:add|sub|mul)|[usf](?:div|rem)|fneg|shl|[la]shr|and|or|xor|landingpad|va_arg)\b/, "keyword"],
  [/^(?:alloca|load|store|fence|cmpxchg|atomicrmw|getelementptr|(?:extract|insert)(?:element|value))\b/, "keyword"],
  [/^(?:(?:fp)?trunc|(?:[zs]|fp)ext|fpto[us]i|[us]itofp|ptrto(?:int|addr)|inttoptr)\b/, "keyword"],
  [/^(?:bitcast|addrspacecast|shufflevector)\b/, "keyword"],
  [/^[\w.]+/, null],
];

const language = StreamLanguage.define({
  name: "llvm",
  languageData: { commentTokens: { line: ";" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    for (const [pattern, token] of TOKENS) {
      if (stream.match(pattern)) return token;
    }
    stream.next();
    return null;
  },
});

const classes = HighlightStyle.define([
  { tag: tags.comment, class: "ir-comment" },
  { tag: tags.namespace, class: "ir-global" },
  { tag: tags.variableName, class: "ir-local" },
  { tag: tags.meta, class: "ir-metadata" },
  { tag: tags.string, class: "ir-string" },
  { tag: tags.labelName, class: "ir-label" },
  { tag: tags.number, class: "ir-constant" },
  { tag: tags.typeName, class: "ir-type" },
  { tag: tags.keyword, class: "ir-keyword" },
]);

export const llvm: Extension = [language, syntaxHighlighting(classes)];
