// The benchmark's inputs. The first line of each declares an array, whose length the benchmark edits.

import { projectFile } from "./harness.ts";

const EDITED = "@edited = internal addrspace(3) global [11 x float] poison, align 4\n";

function numbered(count: number, write: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => write(index)).join("");
}

const HELPER = `define internal void @helper(float %x) {
  store float %x, ptr addrspace(3) @edited, align 4
  ret void
}
`;

/** A kernel with two variables of its own, a call and an atomic, and five lines for each round. */
function kernel(index: number, rounds: number): string {
  const [name, tile, sums] = [`@_Z10kernel${1000 + index}Pfi`, `@tile${index}`, `@sums${index}`];
  const round = (n: number) => `  %p${n} = getelementptr inbounds float, ptr addrspace(3) ${n % 2 ? tile : sums}, i32 %i${n}
  %v${n} = load float, ptr addrspace(3) %p${n}, align 4
  %x${n + 1} = fmul contract float %x${n}, %v${n}
  store float %x${n + 1}, ptr addrspace(3) %p${n}, align 4
  %i${n + 1} = add nsw i32 %i${n}, %count
`;
  return `
${tile} = internal addrspace(3) global [${64 + (index % 64)} x float] poison, align 4
${sums} = internal addrspace(3) global [33 x float] poison, align 4
define amdgpu_kernel void ${name}(ptr addrspace(1) %out, i32 %count) {
  %i0 = call i32 @llvm.amdgcn.workitem.id.x()
  %x0 = load float, ptr addrspace(1) %out, align 4
${numbered(rounds, round)}  call void @helper(float %x${rounds})
  %old = atomicrmw fadd ptr addrspace(1) %out, float %x${rounds} syncscope("agent") monotonic, align 4
  ret void
}
`;
}

function module(kernels: number, rounds: number): string {
  return EDITED + HELPER + numbered(kernels, (index) => kernel(index, rounds));
}

export const BIG_MODULES = {
  "100,000 lines": () => module(100, 198),
  "1,000 kernels": () => module(1000, 4),
};

/** Nine copies of the opening example, with every strategy in use. */
export function smallModule(): string {
  const example = projectFile("static/examples/three-strategies.ll").replace(/^target .*/m, "");
  return EDITED + HELPER + kernel(0, 2) + numbered(9, (copy) => example.replaceAll(/@\w+/g, `$&_${copy}`));
}
