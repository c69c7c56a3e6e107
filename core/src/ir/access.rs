//! How an instruction touches memory: its alignment, ordering and sync scope.

use super::handle::keywords;
use super::{Align, Module};

keywords! {
    #[derive(Default)]
    Ordering {
        #[default] NotAtomic = "not_atomic",
        Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
        AcqRel = "acq_rel", SeqCst = "seq_cst",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Align,
    pub volatile: bool,
    pub ordering: Ordering,
    pub scope: SyncScope,
}

impl Access {
    pub fn aligned(align: Align) -> Self {
        Self { align, ..Self::default() }
    }

    pub fn is_atomic(self) -> bool {
        self.ordering != Ordering::NotAtomic
    }

    /// Neither atomic nor volatile.
    pub fn is_simple(self) -> bool {
        !self.is_atomic() && !self.volatile
    }
}

/// A sync scope's ID in its module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SyncScope(pub u8);

impl SyncScope {
    /// 0 is `singlethread`.
    pub const SYSTEM: Self = Self(1);
}

impl Default for SyncScope {
    fn default() -> Self {
        Self::SYSTEM
    }
}

/// The names of a module's sync scopes, in order of ID.
#[derive(Clone)]
pub(super) struct SyncScopes(Vec<Box<[u8]>>);

impl Default for SyncScopes {
    fn default() -> Self {
        Self(vec![(*b"singlethread").into(), [].into()])
    }
}

impl Module {
    /// The ID of a scope, which is new if the name is. `None` once all 256 IDs are taken.
    pub fn sync_scope(&mut self, name: &[u8]) -> Option<SyncScope> {
        let names = &mut self.sync_scopes.0;
        let index = names.iter().position(|known| **known == *name).unwrap_or(names.len());
        let scope = SyncScope(index.try_into().ok()?);
        if index == names.len() {
            names.push(name.into());
        }
        Some(scope)
    }

    /// The system scope's name is empty.
    pub fn sync_scope_name(&self, scope: SyncScope) -> &[u8] {
        &self.sync_scopes.0[usize::from(scope.0)]
    }

    pub fn sync_scopes(&self) -> impl Iterator<Item = SyncScope> + use<> {
        (0..=u8::MAX).take(self.sync_scopes.0.len()).map(SyncScope)
    }
}
