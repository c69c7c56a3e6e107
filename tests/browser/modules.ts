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

/** A module with something for every view to draw. `spell` gives each name, as it stands between quotes. */
export function everyKindOfName(spell: (role: string) => string): string {
  const name = (role: string) => `"${spell(role)}"`;
  return `
%${name("pair")} = type { i32, i64 }
@${name("shared")} = addrspace(3) global [3 x i8] poison
@${name("looked_up")} = addrspace(3) global i64 poison
@${name("dynamic")} = external addrspace(3) global [0 x i32]
@${name("taken")} = addrspace(1) global ptr @${name("helper")}

define void @${name("common")}() {
  store i8 0, ptr addrspace(3) @${name("shared")}
  ret void
}

define void @${name("helper")}() {
  store i64 0, ptr addrspace(3) @${name("looked_up")}
  ret void
}

define amdgpu_kernel void @${name("first")}(ptr addrspace(1) %${name("argument")}, %${name("pair")} %both, i32 %index) {
  %${name("array")} = alloca [4 x i32], addrspace(5)
  %slot = getelementptr i32, ptr addrspace(5) %${name("array")}, i32 %index
  store i32 1, ptr addrspace(5) %slot
  call void @${name("common")}()
  call void @${name("helper")}()
  %sum = atomicrmw fadd ptr addrspace(1) %${name("argument")}, float 1.0 syncscope("agent") monotonic
  fence syncscope(${name("scope")}) acquire
  ret void
}

define amdgpu_kernel void @${name("second")}(ptr %callee) {
  call void @${name("common")}()
  call void %callee()
  store i32 0, ptr addrspace(3) @${name("dynamic")}
  ret void
}

define amdgpu_kernel void @${name("third")}() {
  call void @${name("common")}()
  ret void
}
`;
}

/** A type, a constant and a metadata node, each nested this deep. */
export function nestedModules(depth: number): string[] {
  const nest = (open: string, core: string, close: string) => open.repeat(depth) + core + close.repeat(depth);
  return [
    `@g = external global ${nest("[1 x ", "i8", "]")}`,
    `@g = global ptr ${nest("getelementptr (i8, ptr ", "@g", ", i32 1)")}`,
    `!a = !{!0} !0 = ${nest("!DIDerivedType(tag: DW_TAG_const_type, baseType: ", "null", ")")}`,
  ];
}
