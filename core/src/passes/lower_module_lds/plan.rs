//! What the pass decided and why, as plain data for the views.
//!
//! Names are spelled as the IR spells them, without the `@`. Sizes and offsets are in bytes.

use serde::{Deserialize, Serialize};

use crate::passes::{Decides, Decision};
use crate::{Diagnostic, Place};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    Module,
    Table,
    Kernel,
    #[default]
    Hybrid,
}

impl Strategy {
    pub const ALL: [Self; 4] = [Self::Hybrid, Self::Module, Self::Table, Self::Kernel];

    pub fn name(self) -> &'static str {
        match self {
            Self::Module => "module",
            Self::Table => "table",
            Self::Kernel => "kernel",
            Self::Hybrid => "hybrid",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LdsPlan {
    pub strategy: Strategy,
    /// Every variable already had an absolute address, so the pass left the module alone.
    pub already_lowered: bool,
    /// Every variable in LDS, in the module's order.
    pub variables: Vec<VariablePlan>,
    /// The module struct, if there is one, then the kernels' own.
    pub structs: Vec<StructPlan>,
    /// Every kernel, in the module's order. Empty if the module was already lowered.
    pub kernels: Vec<KernelPlan>,
    /// The columns of `llvm.amdgcn.lds.offset.table`, as indices into `variables`.
    pub table_columns: Vec<usize>,
    /// The variable that the hybrid strategy built the module struct around, as an index into `variables`.
    pub hybrid_root: Option<usize>,
    /// Whether the pass changed the module at all.
    pub changed: bool,
    /// Each place where LLVM 22 builds invalid IR and aborts. There we build valid IR.
    pub llvm_crashes: Vec<Diagnostic>,
}

impl LdsPlan {
    /// The index of the module struct in `structs`.
    pub fn module_struct(&self) -> Option<usize> {
        self.variables.iter().any(|variable| variable.lowering == Lowering::Module).then_some(0)
    }
}

impl Decides for LdsPlan {
    fn decisions(&self) -> Vec<Decision> {
        let decide = |variable: &VariablePlan| Decision {
            place: variable.place,
            function: None,
            subject: format!("@{}", variable.name),
            outcome: String::from(match variable.lowering {
                Lowering::Module => "Put in the module struct",
                Lowering::Kernel => "Put in one kernel's struct",
                Lowering::Table => "Put in the offset table",
                Lowering::Direct => "Put in its kernels' structs",
                Lowering::Dynamic => "Sized at launch",
                Lowering::Untouched if variable.erased => "Deleted",
                Lowering::Untouched => "Left alone",
            }),
            acted: variable.erased || variable.lowering != Lowering::Untouched,
            reason: variable.reason.clone(),
        };
        self.variables.iter().map(decide).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VariablePlan {
    pub name: String,
    pub place: Option<Place>,
    pub size: u64,
    /// The alignment that it had in the input.
    pub declared_align: u64,
    /// The alignment after super-alignment.
    pub align: u64,
    pub lowering: Lowering,
    /// One sentence that says why it is lowered this way.
    pub reason: String,
    /// The kernels whose own instructions name it, as indices into `kernels`.
    pub used_by: Vec<usize>,
    /// The kernels that may call a function that names it, as indices into `kernels`.
    pub reached_by: Vec<usize>,
    /// Whether nothing names it once the pass has run, so that it is gone from the output.
    pub erased: bool,
}

/// How code finds a variable once the pass has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lowering {
    /// A field of the module struct, which has the same address in every kernel that needs it.
    Module,
    /// A field of one kernel's struct, which functions address directly.
    Kernel,
    /// A field of several kernels' structs, which functions find through the offset table.
    Table,
    /// Used only by kernels, so it is a field of the struct of each.
    Direct,
    /// Sized at launch, and placed after everything else.
    Dynamic,
    /// Left as it was.
    Untouched,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StructPlan {
    pub name: String,
    /// The absolute address that the pass gave it.
    pub address: u64,
    pub size: u64,
    pub align: u64,
    /// In order of offset, with every byte in one of them.
    pub fields: Vec<FieldPlan>,
}

impl StructPlan {
    /// Whether it is the module struct, and not one kernel's.
    pub fn is_for_module(&self) -> bool {
        self.name == super::frames::MODULE_STRUCT
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldPlan {
    /// An index into `variables`, or `None` for padding.
    pub variable: Option<usize>,
    /// Its index in the struct's type. `None` for padding that the type only implies.
    pub index: Option<u32>,
    /// From the start of the struct.
    pub offset: u64,
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelPlan {
    pub name: String,
    pub place: Option<Place>,
    /// `!llvm.amdgcn.lds.kernel.id`, for a kernel that needs a table.
    pub id: Option<u32>,
    /// The structs that it allocates, in order of address, as indices into `structs`.
    pub structs: Vec<usize>,
    /// Its row of the offset table: the address of each column's variable, or `None` for poison.
    pub table_row: Vec<Option<u64>>,
    /// Where dynamic LDS starts, if a function that it reaches uses any.
    pub dynamic_base: Option<u64>,
    /// The alignment of that start, which is the greatest among the dynamic variables that it reaches.
    pub dynamic_align: Option<u64>,
    /// The size in its `amdgpu-lds-size` attribute, which holds only the low 32 bits of this.
    pub lds_size: u64,
}
