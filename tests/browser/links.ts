// Makes links from the format in docs/links.md, with none of the product's code.

import { deflateSync } from "node:zlib";

export function fragmentOf(header: string[], ir: string): string {
  return `#v1.${deflateSync(["llvm 22", ...header, "", ir].join("\n")).toString("base64url")}`;
}

/** A module of one kernel that stores to one variable. */
export function oneKernel(bytes: number, name = "k"): string {
  return [
    `@tile = internal addrspace(3) global [${bytes} x i8] poison`,
    `define amdgpu_kernel void @${name}() {`,
    "  store i8 0, ptr addrspace(3) @tile",
    "  ret void",
    "}",
  ].join("\n");
}
