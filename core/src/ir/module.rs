//! The module, which owns every table.

use std::borrow::Cow;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::handle::{Interner, Table, handles, interned_slices};
use super::*;

handles! {
    /// An interned byte string. LLVM's names and strings need not be UTF-8.
    Symbol;
    /// An interned list of integers.
    Numbers;
}
interned_slices!(Symbol => symbols: u8);
interned_slices!(Numbers => number_lists: u64);

#[derive(Clone, Default)]
pub struct Module {
    /// What `; ModuleID` shows.
    pub id: String,
    pub source_filename: Vec<u8>,
    pub triple: String,
    /// The text of the `module asm` lines, each ending in a newline.
    pub inline_asm: Vec<u8>,
    pub types: Types,
    pub named_metadata: Vec<NamedMetadata>,

    pub(super) symbols: Interner<Symbol, u8>,
    pub(super) number_lists: Interner<Numbers, u64>,
    pub(super) values: Values,

    pub(super) constants: Table<ConstKind>,
    pub(super) constant_table: HashTable<(Const, u32)>,

    pub(super) globals: Table<GlobalData>,
    /// Parallel to `globals`.
    pub(super) functions: Table<FunctionData>,
    pub(super) global_order: Vec<Global>,
    pub(super) globals_by_name: FxHashMap<Symbol, Global>,
    pub(super) last_global_suffix: u32,
    pub(super) comdats: FxHashMap<Symbol, ComdatKind>,
    pub(super) intrinsics: intrinsic::IntrinsicCache,

    pub(super) args: Vec<ArgData>,
    pub(super) blocks: Table<BlockData>,
    pub(super) insts: Table<InstData>,
    pub(super) phi_edges: FxHashMap<Inst, phi::PhiEdges>,
    pub(super) phi_blocks: Vec<Block>,
    pub(super) bundle_lists: Interner<Bundles, Bundle>,
    pub(super) sync_scopes: SyncScopes,
    /// Each list belongs to the instruction that it precedes, or to the block that it ends.
    pub(super) debug_records: Vec<Vec<DebugRecord>>,

    pub(super) attr_sets: Interner<AttrSet, Attr>,
    pub(super) attr_lists: Interner<AttrList, AttrSet>,

    pub(super) metadata: MetadataTables,
    pub(super) attachment_kinds: AttachmentKinds,
    pub(super) attachment_lists: Interner<Attachments, (AttachmentKind, Md)>,
}

/// About how much a module that is being read will hold.
#[derive(Default)]
pub(crate) struct Census {
    pub insts: usize,
    pub globals: usize,
    pub nodes: usize,
}

impl Module {
    pub(crate) fn reserve(&mut self, census: &Census) {
        self.insts.expect(census.insts);
        self.values.reserve(census.insts, 2 * census.insts);
        self.globals.expect(census.globals);
        self.functions.expect(census.globals);
        self.metadata.reserve(census.nodes);
    }

    pub fn symbol(&mut self, text: impl AsRef<[u8]>) -> Symbol {
        self.symbols.intern(text.as_ref())
    }

    /// The symbol for `text`, if anything in the module has spelled it.
    pub fn find_symbol(&self, text: impl AsRef<[u8]>) -> Option<Symbol> {
        self.symbols.find(text.as_ref())
    }

    /// A symbol as text for a message.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(&self[symbol])
    }

    pub fn numbers(&mut self, numbers: &[u64]) -> Numbers {
        self.number_lists.intern(numbers)
    }

    pub fn data_layout(&self) -> &DataLayout {
        self.types.data_layout()
    }
}
