//! Seeded modules of any size that look like a HIP compiler's output, and give every pass work.

mod body;
mod debug;

use std::fmt::Write;

use fastrand::Rng;

use body::Body;
use debug::DebugInfo;

/// A module is a series of groups. Each is a kernel and the chain of functions that it calls.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    /// The bytes of text in each function, given those of the module.
    function_size: fn(usize) -> usize,
    /// The length of a kernel's chain of calls, given the size of the module and the number of the group.
    depth: fn(usize, usize) -> usize,
    /// How many LDS variables each group has to itself.
    variables: usize,
    optimised: bool,
    debug_info: bool,
}

const KERNELS: Shape = Shape {
    name: "kernels",
    function_size: |_| 3000,
    depth: |_, group| usize::from(group % 8 == 1),
    variables: 2,
    optimised: true,
    debug_info: false,
};

pub const SHAPES: [Shape; 6] = [
    KERNELS,
    Shape { name: "variables", function_size: |_| 5000, variables: 24, ..KERNELS },
    Shape { name: "one-function", function_size: |module| module, variables: 8, ..KERNELS },
    Shape { name: "call-chains", function_size: |_| 1500, depth: |module, _| module / 16_000, ..KERNELS },
    Shape { name: "debug-info", function_size: |_| 12_000, depth: |_, _| 1, debug_info: true, ..KERNELS },
    Shape { name: "unoptimised", function_size: |_| 5000, depth: |_, _| 1, optimised: false, ..KERNELS },
];

/// The variables that functions of all groups use. More would make the offset table grow faster than the module.
const SHARED_VARIABLES: usize = 3;
const PARAMETERS: &str = "ptr addrspace(1) noundef %in, ptr noundef %out, i32 noundef %count, float noundef %acc";

const PROLOGUE: &str = "  %window = alloca [8 x float], align 16, addrspace(5)
  %hits = alloca [2 x %struct.Hit], align 4, addrspace(5)
  %tid = tail call noundef i32 @llvm.amdgcn.workitem.id.x()
  %group = tail call i32 @llvm.amdgcn.workgroup.id.x()
  %args = tail call align 8 dereferenceable(256) ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr inbounds nuw i8, ptr addrspace(4) %args, i64 12
  %size = load i16, ptr addrspace(4) %field, align 4, !invariant.load !7, !noundef !7
  %wide = zext nneg i16 %size to i32
  %start = mul i32 %group, %wide
  %gid = add i32 %start, %tid";

const STACK_SLOTS: &str = "  %out.addr = alloca ptr, align 8, addrspace(5)
  %sum.addr = alloca float, align 4, addrspace(5)
  %i.addr = alloca i32, align 4, addrspace(5)
  %out.addr.ascast = addrspacecast ptr addrspace(5) %out.addr to ptr
  %sum.ascast = addrspacecast ptr addrspace(5) %sum.addr to ptr
  %i.ascast = addrspacecast ptr addrspace(5) %i.addr to ptr
  store ptr %out, ptr %out.addr.ascast, align 8
  store float %acc, ptr %sum.ascast, align 4
  store i32 %count, ptr %i.ascast, align 4";

/// The same text on every run, of about `size` bytes.
pub fn module(shape: Shape, size: usize) -> String {
    let snippets = |text: &'static str| text.split("\n\n").collect();
    let mut writer = Writer {
        shape,
        function_size: (shape.function_size)(size),
        random: Rng::with_seed(22),
        usual: snippets(match shape.optimised {
            true => include_str!("snippets/optimised.txt"),
            false => include_str!("snippets/unoptimised.txt"),
        }),
        occasional: snippets(include_str!("snippets/occasional.txt")),
        globals: include_str!("snippets/opening.txt").into(),
        functions: String::new(),
        debug: shape.debug_info.then(DebugInfo::new),
    };
    let shared: Vec<_> = (0..SHARED_VARIABLES).map(|index| writer.variable(format!("@_ZL7scratch{index}"))).collect();
    for group in 0.. {
        if writer.size() >= size {
            break;
        }
        writer.group(group, (shape.depth)(size, group), &shared);
    }
    let debug = writer.debug.map(|debug| debug.text).unwrap_or_default();
    [&writer.globals, &writer.functions, include_str!("snippets/closing.txt"), &debug].concat()
}

struct Writer {
    shape: Shape,
    function_size: usize,
    random: Rng,
    usual: Vec<&'static str>,
    occasional: Vec<&'static str>,
    globals: String,
    functions: String,
    debug: Option<DebugInfo>,
}

impl Writer {
    fn size(&self) -> usize {
        self.globals.len() + self.functions.len() + self.debug.as_ref().map_or(0, |debug| debug.text.len())
    }

    fn variable(&mut self, name: String) -> String {
        let length = 32 + self.random.usize(..32);
        _ = writeln!(self.globals, "{name} = internal addrspace(3) global [{length} x float] undef, align 4");
        name
    }

    fn group(&mut self, group: usize, depth: usize, shared: &[String]) {
        let name = |index| format!("@_ZZ6kernel{group}PfS_ifE4tile{index}");
        let own: Vec<_> = (0..self.shape.variables).map(|index| self.variable(name(index))).collect();
        let mut callee = None;
        for level in 0..depth {
            let name = format!("_Z6helper{group}_{level}PfS_if");
            let header = format!("define internal noundef float @{name}({PARAMETERS}) #1");
            let variables = [own[0].clone(), shared[self.random.usize(..shared.len())].clone()];
            self.function(&name, &header, &variables, callee.take(), "  ret float %acc");
            callee = Some(name);
        }
        let name = format!("_Z6kernel{group}PfS_if");
        let bound = if group.is_multiple_of(2) { " !reqd_work_group_size !6" } else { "" };
        let header = format!("define protected amdgpu_kernel void @{name}({PARAMETERS}) #0{bound}");
        self.function(&name, &header, &own, callee, "  store float %acc, ptr %out, align 4\n  ret void");
    }

    fn function(&mut self, name: &str, header: &str, variables: &[String], callee: Option<String>, end: &str) {
        let mut body = Body::new(!self.shape.optimised, self.debug.as_mut().map(|debug| debug.function(name)));
        body.open(header);
        body.paste(PROLOGUE);
        if !self.shape.optimised {
            body.paste(STACK_SLOTS);
        }
        for variable in variables.iter().skip(2) {
            body.paste(&format!(
                "  %value = load float, ptr addrspace(3) {variable}, align 4, !tbaa !3\n  \
                 %next = fadd contract float %acc, %value"
            ));
        }
        let size = body.size().max(self.function_size - 1) + 1;
        while body.size() < size {
            let snippets = if self.random.u8(..8) == 0 { &self.occasional } else { &self.usual };
            let snippet = snippets[self.random.usize(..snippets.len())];
            let variable = &variables[self.random.usize(..variables.len())];
            body.paste(&snippet.replace("{lds}", variable).replace("{n}", &self.random.u8(1..10).to_string()));
        }
        if let Some(callee) = callee {
            body.paste(&format!("  %next = call contract noundef float @{callee}({PARAMETERS}) #5"));
        }
        body.paste(end);
        _ = write!(self.functions, "\n{}}}\n", body.text);
    }
}

#[cfg(test)]
mod tests {
    use wavepass_core::pipeline::registry::TRANSFORMS;
    use wavepass_core::{Request, Settings};

    use super::*;

    #[test]
    fn every_shape_is_valid_and_gives_every_pass_work() {
        for shape in SHAPES {
            let source = module(shape, 100_000);
            assert!((100_000..120_000).contains(&source.len()), "{} has {} bytes", shape.name, source.len());
            let after = |passes: &str| {
                let settings = Settings { passes: passes.into(), ..Settings::default() };
                let outcome =
                    wavepass_core::run(&Request { source: source.clone().into(), settings, ..Request::default() });
                assert_eq!(outcome.diagnostics, [], "{passes} on {}", shape.name);
                outcome.after
            };
            let untouched = after("");
            for pass in TRANSFORMS {
                assert!(after(pass.name) != untouched, "{} has nothing to do on {}", pass.name, shape.name);
            }
        }
    }
}
