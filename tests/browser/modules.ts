// Small modules that several tests paste.

/** One kernel with one variable, and no triple. `name` is spelled as in IR, without the `@`. */
export function oneVariable(name: string, bytes: number): string {
  return [
    `@${name} = addrspace(3) global [${bytes} x i8] poison`,
    "define amdgpu_kernel void @k() {",
    `  store i8 0, ptr addrspace(3) @${name}`,
    "  ret void",
    "}",
    "",
  ].join("\n");
}

/** Many kernels, each with a variable of its own. */
export function manyKernels(count: number): string {
  return Array.from({ length: count }, (_, index) => oneVariable(`v${index}`, 4).replace("@k(", `@k${index}(`)).join("");
}
