//! What `!tbaa`, `!alias.scope` and `!noalias` rule out.

use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::ir::{AttachmentKind, Inst, MAX_NESTING, Md, Module};

/// The alias metadata of one instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags {
    tbaa: Option<Md>,
    scopes: Option<Md>,
    noalias: Option<Md>,
}

impl Tags {
    pub fn of(module: &Module, inst: Inst) -> Self {
        let kinds = [AttachmentKind::TBAA, AttachmentKind::ALIAS_SCOPE, AttachmentKind::NOALIAS];
        let [tbaa, scopes, noalias] = kinds.map(|kind| module.attachment(inst, kind));
        Self { tbaa, scopes, noalias }
    }

    pub(super) fn is_immutable(self, module: &Module) -> bool {
        let flag = |tag| AccessTag::read(module, tag).and(module.md_uint_operand(tag, 3));
        self.tbaa.and_then(flag).is_some_and(|flag| flag & 1 == 1)
    }

    pub(super) fn excludes(self, module: &Module, other: Self) -> bool {
        let covers =
            |noalias: Option<Md>, scopes| noalias.zip(scopes).is_some_and(|lists| covers_a_domain(module, lists));
        let [first, second] = [self, other].map(|tags| AccessTag::read(module, tags.tbaa?));
        covers(self.noalias, other.scopes)
            || covers(other.noalias, self.scopes)
            || first.zip(second).is_some_and(|(first, second)| types_differ(module, first, second))
    }
}

/// Whether, in some domain, `noalias` lists every scope that an access is in.
fn covers_a_domain(module: &Module, (noalias, scopes): (Md, Md)) -> bool {
    let mut is_covered = FxHashMap::default();
    for &scope in module.md_operands(scopes).iter().flatten() {
        if let Some(domain) = module.md_operand(scope, 1) {
            *is_covered.entry(domain).or_insert(true) &= module.md_operands(noalias).contains(&Some(scope));
        }
    }
    is_covered.into_values().any(|is_covered| is_covered)
}

/// An access to a scalar at an offset in a base type.
#[derive(Clone, Copy)]
struct AccessTag {
    base: Md,
    scalar: Md,
    offset: u64,
}

impl AccessTag {
    /// `None` for the format of clang's `-new-struct-path-tbaa`, whose types do not start with a name.
    fn read(module: &Module, tag: Md) -> Option<Self> {
        let (base, scalar) = (module.md_operand(tag, 0)?, module.md_operand(tag, 1)?);
        module.md_as_string(module.md_operand(scalar, 0)?)?;
        Some(Self { base, scalar, offset: module.md_uint_operand(tag, 2)? })
    }

    /// `None` unless `inner` may be an access to a part of what this one accesses. Then, whether they may overlap.
    fn contains(self, module: &Module, inner: Self, common: Md) -> Option<bool> {
        if self.base == self.scalar && self.scalar == common {
            return Some(true);
        }
        let mut path =
            successors(Some((self.base, self.offset)), |&(ty, offset)| field_at(module, ty, offset)).take(MAX_NESTING);
        let (ty, offset) = path.find(|&(ty, _)| ty == inner.base)?;
        Some(offset == inner.offset || ty == self.scalar || inner.base == inner.scalar)
    }
}

/// The field of a type that holds an offset, and the offset in that. A scalar's one field is its parent.
fn field_at(module: &Module, ty: Md, offset: u64) -> Option<(Md, u64)> {
    let field = |index| {
        Some((module.md_operand(ty, index)?, offset.checked_sub(module.md_uint_operand(ty, index + 1).unwrap_or(0))?))
    };
    (1..module.md_operands(ty).len()).step_by(2).map_while(field).last()
}

fn types_differ(module: &Module, first: AccessTag, second: AccessTag) -> bool {
    let ancestors = |ty| successors(Some(ty), |&ty| module.md_operand(ty, 1)).take(MAX_NESTING);
    // Types with different roots are of different languages, and nothing is known of them.
    let Some(common) = ancestors(first.scalar).find(|&ty| ancestors(second.scalar).any(|other| other == ty)) else {
        return false;
    };
    !first.contains(module, second, common).or_else(|| second.contains(module, first, common)).unwrap_or(false)
}
