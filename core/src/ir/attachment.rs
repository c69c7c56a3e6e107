//! Metadata attached to instructions and globals, such as `!range !0`.

use smallvec::SmallVec;

use super::handle::{Interner, handles, interned_slices};
use super::{Global, Handle, Inst, Md, Module};

handles! {
    /// The kind of an attachment. Attachments print in the order of their kinds' handles.
    AttachmentKind;
    /// An interned list of attachments.
    Attachments;
}
interned_slices!(Attachments => attachment_lists: (AttachmentKind, Md));

macro_rules! fixed_kinds {
    ($($id:literal $constant:ident $name:literal),* $(,)?) => {
        impl AttachmentKind {
            // Handle 0 is the interner's empty name.
            $(pub const $constant: Self = Self::at($id + 1);)*
        }

        const FIXED_KINDS: &[&str] = &[$($name),*];
    };
}

fixed_kinds! {
    0 DBG "dbg", 1 TBAA "tbaa", 2 PROF "prof", 3 FPMATH "fpmath", 4 RANGE "range", 5 TBAA_STRUCT "tbaa.struct",
    6 INVARIANT_LOAD "invariant.load", 7 ALIAS_SCOPE "alias.scope", 8 NOALIAS "noalias", 9 NONTEMPORAL "nontemporal",
    10 MEM_PARALLEL_LOOP_ACCESS "llvm.mem.parallel_loop_access", 11 NONNULL "nonnull",
    12 DEREFERENCEABLE "dereferenceable", 13 DEREFERENCEABLE_OR_NULL "dereferenceable_or_null",
    14 MAKE_IMPLICIT "make.implicit", 15 UNPREDICTABLE "unpredictable", 16 INVARIANT_GROUP "invariant.group",
    17 ALIGN "align", 18 LOOP "llvm.loop", 19 TYPE "type", 20 SECTION_PREFIX "section_prefix",
    21 ABSOLUTE_SYMBOL "absolute_symbol", 22 ASSOCIATED "associated", 23 CALLEES "callees", 24 IRR_LOOP "irr_loop",
    25 ACCESS_GROUP "llvm.access.group", 26 CALLBACK "callback",
    27 PRESERVE_ACCESS_INDEX "llvm.preserve.access.index", 28 VCALL_VISIBILITY "vcall_visibility",
    29 NOUNDEF "noundef", 30 ANNOTATION "annotation", 31 NOSANITIZE "nosanitize", 32 FUNC_SANITIZE "func_sanitize",
    33 EXCLUDE "exclude", 34 MEMPROF "memprof", 35 CALLSITE "callsite", 36 KCFI_TYPE "kcfi_type",
    37 PCSECTIONS "pcsections", 38 DI_ASSIGN_ID "DIAssignID", 39 CORO_OUTSIDE_FRAME "coro.outside.frame",
    40 MMRA "mmra", 41 NOALIAS_ADDRSPACE "noalias.addrspace", 42 CALLEE_TYPE "callee_type", 43 NOFREE "nofree",
    44 CAPTURES "captures", 45 ALLOC_TOKEN "alloc_token", 46 IMPLICIT_REF "implicit.ref",
}

/// LLVM's fixed kinds, then the others in the order in which they were first named.
#[derive(Clone)]
pub(super) struct AttachmentKinds(Interner<AttachmentKind, u8>);

impl Default for AttachmentKinds {
    fn default() -> Self {
        let mut names = Interner::<AttachmentKind, u8>::default();
        for (id, name) in FIXED_KINDS.iter().enumerate() {
            let kind = names.intern(name.as_bytes());
            debug_assert_eq!(kind.index(), id + 1);
        }
        Self(names)
    }
}

impl Module {
    /// The kind with this name, which is new if the name is.
    pub fn attachment_kind(&mut self, name: impl AsRef<[u8]>) -> AttachmentKind {
        self.attachment_kinds.0.intern(name.as_ref())
    }

    pub fn find_attachment_kind(&self, name: impl AsRef<[u8]>) -> Option<AttachmentKind> {
        self.attachment_kinds.0.find(name.as_ref())
    }

    pub fn attachment_name(&self, kind: AttachmentKind) -> &[u8] {
        self.attachment_kinds.0.get(kind)
    }

    /// Sorts by kind, keeping the order within a kind.
    pub fn attachments(&mut self, list: &mut [(AttachmentKind, Md)]) -> Attachments {
        crate::sort::by_key(list, |&(kind, _)| kind);
        self.attachment_lists.intern(list)
    }

    /// Whatever has ever been attached to anything, but for the locations of instructions.
    pub fn all_attachments(&self) -> &[(AttachmentKind, Md)] {
        &self.attachment_lists.items
    }

    fn find_attachment(&self, list: Attachments, kind: AttachmentKind) -> Option<Md> {
        self[list].iter().find(|entry| entry.0 == kind).map(|entry| entry.1)
    }

    fn with_attachment(&mut self, list: Attachments, kind: AttachmentKind, node: Option<Md>) -> Attachments {
        let others = self[list].iter().copied().filter(|entry| entry.0 != kind);
        self.attachments(&mut others.chain(node.map(|node| (kind, node))).collect::<SmallVec<[_; 8]>>())
    }

    #[inline]
    pub fn attachment(&self, inst: Inst, kind: AttachmentKind) -> Option<Md> {
        match kind {
            AttachmentKind::DBG => self[inst].debug_loc,
            _ if self[inst].attachments == Attachments::EMPTY => None,
            _ => self.find_attachment(self[inst].attachments, kind),
        }
    }

    /// Replaces, adds or, with `None`, removes an attachment.
    pub fn set_attachment(&mut self, inst: Inst, kind: AttachmentKind, node: Option<Md>) {
        match kind {
            AttachmentKind::DBG => self[inst].debug_loc = node,
            _ => self[inst].attachments = self.with_attachment(self[inst].attachments, kind, node),
        }
    }

    pub fn global_attachment(&self, global: Global, kind: AttachmentKind) -> Option<Md> {
        self.find_attachment(self[global].attachments, kind)
    }

    pub fn set_global_attachment(&mut self, global: Global, kind: AttachmentKind, node: Option<Md>) {
        self[global].attachments = self.with_attachment(self[global].attachments, kind, node);
    }
}
