//! Metadata: strings, wrapped values and nodes, and named metadata.

use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::debug_info::NodeKind;
use super::handle::{Table, are_equal, handles, short_hash, spread};
use super::{AttachmentKind, Handle, Module, SideTable, Symbol, Type, Value};

handles! {
    Md;
    /// Metadata as an operand of a call.
    MdValue;
}

#[derive(Clone, Copy, Debug)]
pub enum MdKind {
    String(Symbol),
    /// Once its value is deleted, it holds poison, and a node that lists it prints as distinct.
    Value {
        value: Value,
        deleted: bool,
    },
    Node(Node),
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub distinct: bool,
    first_operand: u32,
    operand_count: u32,
    first_number: u32,
    number_count: u32,
}

#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Symbol,
    pub nodes: Vec<Md>,
}

#[derive(Clone, Default)]
pub(super) struct MetadataTables {
    pub(super) kinds: Table<MdKind>,
    pub(super) operands: Table<Option<Md>>,
    numbers: Table<u64>,
    pub(super) uniqued: HashTable<(Md, u32)>,
    strings: SideTable<Symbol, Option<Md>>,
    /// Replacing one value by another can leave it with several wrappers.
    wrappers: FxHashMap<Value, SmallVec<[Md; 1]>>,
    has_deleted_values: bool,
    pub(super) as_values: Vec<Md>,
    value_handles: SideTable<Md, Option<MdValue>>,
}

impl MetadataTables {
    /// Most nodes of a large module are locations, which have six fields.
    pub(super) fn reserve(&mut self, nodes: usize) {
        self.kinds.expect(nodes);
        self.operands.expect(3 * nodes);
        self.numbers.expect(6 * nodes);
    }
}

impl std::ops::Index<Md> for Module {
    type Output = MdKind;

    #[inline]
    fn index(&self, md: Md) -> &MdKind {
        &self.metadata.kinds[md.index()]
    }
}

/// Making metadata.
impl Module {
    fn push_md(&mut self, kind: MdKind) -> Md {
        self.metadata.kinds.push(kind);
        Md::at(self.metadata.kinds.len() - 1)
    }

    pub fn md_string(&mut self, text: impl AsRef<[u8]>) -> Md {
        let symbol = self.symbol(text);
        let md = self.metadata.strings[symbol].unwrap_or_else(|| self.push_md(MdKind::String(symbol)));
        *self.metadata.strings[symbol].insert(md)
    }

    /// A value as metadata. It follows the value when that is replaced.
    pub fn md_value(&mut self, value: impl Into<Value>) -> Md {
        let value = value.into();
        self.metadata.wrappers.get(&value).map(|wrappers| wrappers[0]).unwrap_or_else(|| {
            let md = self.push_md(MdKind::Value { value, deleted: false });
            self.metadata.wrappers.entry(value).or_default().push(md);
            md
        })
    }

    pub fn md_int(&mut self, ty: Type, value: i64) -> Md {
        let constant = self.const_int(ty, value);
        self.md_value(constant)
    }

    /// A uniqued `!{...}`.
    pub fn md_tuple(&mut self, operands: &[Md]) -> Md {
        self.md_node(NodeKind::Tuple, &operands.iter().copied().map(Some).collect::<SmallVec<[_; 8]>>(), &[])
    }

    /// A uniqued node. `debug_info` says where each kind keeps its fields.
    pub fn md_node(&mut self, kind: NodeKind, operands: &[Option<Md>], numbers: &[u64]) -> Md {
        let hash = short_hash((kind, operands, numbers));
        self.find_node(hash, kind, operands, numbers).unwrap_or_else(|| {
            let md = self.reserve_node();
            self.define_node(md, kind, false, operands, numbers);
            self.metadata.uniqued.insert_unique(spread(hash), (md, hash), |entry| spread(entry.1));
            md
        })
    }

    pub(super) fn find_node(&self, hash: u32, kind: NodeKind, operands: &[Option<Md>], numbers: &[u64]) -> Option<Md> {
        let matches = |&(known, known_hash): &(Md, u32)| {
            known_hash == hash
                && self.node_kind(known) == Some(kind)
                && are_equal(self.md_operands(known), operands)
                && are_equal(self.md_numbers(known), numbers)
        };
        self.metadata.uniqued.find(spread(hash), matches).map(|entry| entry.0)
    }

    pub fn md_distinct_node(&mut self, kind: NodeKind, operands: &[Option<Md>], numbers: &[u64]) -> Md {
        let md = self.reserve_node();
        self.define_node(md, kind, true, operands, numbers);
        md
    }

    /// A distinct tuple whose first operand is itself, as alias scopes and loop IDs are.
    pub fn md_self_referring(&mut self, rest: &[Md]) -> Md {
        let md = self.reserve_node();
        let operands: SmallVec<[_; 4]> = [md].iter().chain(rest).copied().map(Some).collect();
        self.define_node(md, NodeKind::Tuple, true, &operands, &[]);
        md
    }

    /// A handle for a node that [`Self::define_node`] fills in later.
    pub fn reserve_node(&mut self) -> Md {
        let (kind, distinct) = (NodeKind::Tuple, true);
        let node = Node { kind, distinct, first_operand: 0, operand_count: 0, first_number: 0, number_count: 0 };
        self.push_md(MdKind::Node(node))
    }

    /// A node defined here that is not distinct is uniqued only by [`Self::unique_nodes`].
    pub fn define_node(&mut self, md: Md, kind: NodeKind, distinct: bool, operands: &[Option<Md>], numbers: &[u64]) {
        let tables = &mut self.metadata;
        tables.kinds[md.index()] = MdKind::Node(Node {
            kind,
            distinct,
            first_operand: tables.operands.len() as u32,
            operand_count: operands.len() as u32,
            first_number: tables.numbers.len() as u32,
            number_count: numbers.len() as u32,
        });
        tables.operands.extend_from_slice(operands);
        tables.numbers.extend_from_slice(numbers);
    }

    /// Metadata as an operand of a call.
    pub fn md_as_value(&mut self, md: Md) -> Value {
        let handle = self.metadata.value_handles[md].unwrap_or_else(|| {
            let handle = MdValue::at(self.metadata.as_values.len());
            self.metadata.as_values.push(md);
            self.values.add(handle.into(), Type::METADATA, &[]);
            handle
        });
        (*self.metadata.value_handles[md].insert(handle)).into()
    }

    /// The nodes of `!name`, which is added at the end if it is new.
    pub fn named_metadata_mut(&mut self, name: impl AsRef<[u8]>) -> &mut Vec<Md> {
        let name = self.symbol(name);
        let index = self.named_metadata.iter().position(|named| named.name == name).unwrap_or_else(|| {
            self.named_metadata.push(NamedMetadata { name, nodes: Vec::new() });
            self.named_metadata.len() - 1
        });
        &mut self.named_metadata[index].nodes
    }

    pub(super) fn retarget_metadata(&mut self, old: Value, new: Value) {
        if let Some(wrappers) = self.metadata.wrappers.remove(&old) {
            for md in &wrappers {
                self.metadata.kinds[md.index()] = MdKind::Value { value: new, deleted: false };
            }
            self.metadata.wrappers.entry(new).or_default().extend(wrappers);
        }
    }

    pub(super) fn drop_from_metadata(&mut self, value: Value) {
        for md in self.metadata.wrappers.remove(&value).unwrap_or_default() {
            self.metadata.has_deleted_values = true;
            self.metadata.kinds[md.index()] = MdKind::Value { value: self.poison(self.type_of(value)), deleted: true };
        }
    }
}

/// Reading metadata.
impl Module {
    pub fn all_metadata(&self) -> impl ExactSizeIterator<Item = Md> + use<> {
        (0..self.metadata.kinds.len()).map(Md::at)
    }

    #[inline]
    pub fn as_node(&self, md: Md) -> Option<&Node> {
        match &self[md] {
            MdKind::Node(node) => Some(node),
            _ => None,
        }
    }

    #[inline]
    pub fn node_kind(&self, md: Md) -> Option<NodeKind> {
        self.as_node(md).map(|node| node.kind)
    }

    /// Empty if it is not a node.
    #[inline]
    pub fn md_operands(&self, md: Md) -> &[Option<Md>] {
        &self.metadata.operands[self.md_operand_range(md)]
    }

    #[inline]
    pub(super) fn md_operand_range(&self, md: Md) -> std::ops::Range<usize> {
        self.as_node(md)
            .map_or(0..0, |node| node.first_operand as usize..(node.first_operand + node.operand_count) as usize)
    }

    #[inline]
    pub fn md_operand(&self, md: Md, index: usize) -> Option<Md> {
        self.md_operands(md).get(index).copied().flatten()
    }

    /// A `DIExpression`'s elements, or another debug node's encoded numeric fields.
    #[inline]
    pub fn md_numbers(&self, md: Md) -> &[u64] {
        self.as_node(md)
            .map_or(&[], |node| &self.metadata.numbers[node.first_number as usize..][..node.number_count as usize])
    }

    pub fn md_as_string(&self, md: Md) -> Option<&[u8]> {
        match self[md] {
            MdKind::String(symbol) => Some(&self[symbol]),
            _ => None,
        }
    }

    /// The value that it wraps.
    pub fn md_wrapped(&self, md: Md) -> Option<Value> {
        match self[md] {
            MdKind::Value { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The unsigned value of a node's operand, if that is an integer.
    pub fn md_uint_operand(&self, md: Md, index: usize) -> Option<u64> {
        self.uint_value(self.md_wrapped(self.md_operand(md, index)?)?)
    }

    /// The metadata that an operand of type `metadata` stands for.
    #[inline]
    pub fn value_as_md(&self, value: Value) -> Option<Md> {
        value.as_metadata().map(|handle| self.metadata.as_values[handle.index()])
    }

    #[inline]
    pub fn has_deleted_metadata_values(&self) -> bool {
        self.metadata.has_deleted_values
    }

    pub fn is_used_by_metadata(&self, value: impl Into<Value>) -> bool {
        self.metadata.wrappers.contains_key(&value.into())
    }

    pub fn named_nodes(&self, name: &str) -> &[Md] {
        self.named_metadata.iter().find(|named| self[named.name] == *name.as_bytes()).map_or(&[], |named| &named.nodes)
    }

    /// The value of an entry of `!llvm.module.flags`.
    pub fn module_flag(&self, key: &str) -> Option<Md> {
        let has_key =
            |&&flag: &&Md| self.md_operand(flag, 1).and_then(|md| self.md_as_string(md)) == Some(key.as_bytes());
        self.md_operand(*self.named_nodes("llvm.module.flags").iter().find(has_key)?, 2)
    }

    pub fn module_flag_uint(&self, key: &str) -> Option<u64> {
        self.uint_value(self.md_wrapped(self.module_flag(key)?)?)
    }

    /// If not, no instruction has a location, a record or an assignment ID, and every node is a tuple.
    pub fn may_have_debug_info(&self) -> bool {
        !self.debug_records.is_empty()
            || self.all_metadata().any(|md| self.node_kind(md).is_some_and(|kind| kind != NodeKind::Tuple))
            || self.all_attachments().iter().any(|entry| entry.0 == AttachmentKind::DI_ASSIGN_ID)
            || self.insts.iter().any(|inst| inst.debug_loc.is_some())
    }
}
