//! Says with `!alias.scope` and `!noalias` that several objects never overlap.
//!
//! A domain has a scope for each object. An access to one object gets that object's scope and lists
//! the others as `!noalias`. LLVM merges one domain at a time into what an instruction has, which
//! interns every list on the way. We record the accesses and build only each final list, once.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ir::{AttachmentKind, Inst, Md, Module};

/// A run of domains that all describe the same objects.
pub type Domains = Range<u32>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Access {
    domains: Domains,
    object: u32,
}

#[derive(Default)]
pub struct AliasScopes {
    /// For each domain, the scope of each object.
    domains: Vec<Vec<Md>>,
    accesses: Vec<(Inst, Access)>,
    is_off: bool,
}

impl AliasScopes {
    /// One that makes no domains, and so writes nothing.
    pub fn off() -> Self {
        Self { is_off: true, ..Self::default() }
    }

    pub fn is_off(&self) -> bool {
        self.is_off
    }

    /// Makes `count` domains. A lone object has nothing to be told apart from, so gets none.
    pub fn add_domains(&mut self, module: &mut Module, count: usize, objects: usize) -> Domains {
        let first = self.domains.len() as u32;
        for _ in (0..count).filter(|_| objects > 1 && !self.is_off) {
            let domain = module.md_self_referring(&[]);
            self.domains.push((0..objects).map(|_| module.md_self_referring(&[domain])).collect());
        }
        first..self.domains.len() as u32
    }

    /// Records one operand of `inst` that points into `object`. The runs given for one instruction
    /// must be equal or disjoint.
    pub fn record(&mut self, inst: Inst, domains: Domains, object: u32) {
        if !domains.is_empty() {
            self.accesses.push((inst, Access { domains, object }));
        }
    }

    /// Writes the metadata of every recorded instruction.
    pub fn attach(mut self, module: &mut Module) {
        const KINDS: [AttachmentKind; 2] = [AttachmentKind::ALIAS_SCOPE, AttachmentKind::NOALIAS];
        self.accesses.sort_unstable_by_key(|(inst, access)| (*inst, access.domains.start, access.object));
        // A single domain is one kernel's, so its lists are of no use once that kernel is done.
        let (mut of_many, mut of_one, mut last_domain) = (FxHashMap::default(), FxHashMap::default(), 0);
        for group in self.accesses.chunk_by(|left, right| left.0 == right.0) {
            let (inst, domains) = (group[0].0, &group[0].1.domains);
            if domains.len() == 1 && std::mem::replace(&mut last_domain, domains.start) != domains.start {
                of_one = FxHashMap::default();
            }
            let accesses: SmallVec<[Access; 2]> = group.iter().map(|(_, access)| access.clone()).collect();
            let known = if domains.len() == 1 { &mut of_one } else { &mut of_many };
            let old = KINDS.map(|kind| module.attachment(inst, kind));
            let new = *known.entry((old, accesses)).or_insert_with_key(|([scope, noalias], accesses)| {
                [
                    self.merged_scope(module, scope.is_some(), accesses),
                    Some(self.merged_noalias(module, *noalias, accesses)),
                ]
            });
            let others = module[module[inst].attachments].iter().copied().filter(|(kind, _)| !KINDS.contains(kind));
            let new = KINDS.into_iter().zip(new).filter_map(|(kind, node)| Some((kind, node?)));
            module[inst].attachments = module.attachments(&mut others.chain(new).collect::<SmallVec<[_; 8]>>());
        }
    }

    /// Each domain's scopes, with the accesses to merge in that domain.
    fn steps<'a>(&'a self, accesses: &'a [Access]) -> impl Iterator<Item = (&'a [Md], &'a [Access])> {
        let runs = accesses.chunk_by(|left, right| left.domains == right.domains);
        runs.flat_map(move |run| run[0].domains.clone().map(move |domain| (&self.domains[domain as usize][..], run)))
    }

    /// Two scope lists merge into the scopes of the domains that both have. So a new domain erases
    /// a list that is there, and fills one that is not.
    fn merged_scope(&self, module: &mut Module, had_scope: bool, accesses: &[Access]) -> Option<Md> {
        let (mut list, mut is_present) = (Vec::new(), had_scope);
        for (scopes, run) in self.steps(accesses) {
            list = run[usize::from(is_present)..].iter().rev().map(|access| scopes[access.object as usize]).collect();
            list.dedup();
            is_present = !list.is_empty();
        }
        is_present.then(|| module.md_tuple(&list))
    }

    /// The first access in a domain adds to the list. A further one keeps only what both rule out.
    fn merged_noalias(&self, module: &mut Module, old: Option<Md>, accesses: &[Access]) -> Md {
        let mut seen = FxHashSet::default();
        let old = old.map_or(&[][..], |old| module.md_operands(old));
        let mut list: Vec<_> = old.iter().flatten().copied().filter(|&scope| seen.insert(scope)).collect();
        for (scopes, run) in self.steps(accesses) {
            let mut from_other_domains = list.len();
            for (position, access) in run.iter().enumerate() {
                let own = scopes[access.object as usize];
                if position == 0 || list.is_empty() {
                    list.reserve(scopes.len());
                    list.extend(scopes.iter().filter(|&&scope| scope != own));
                } else {
                    list.drain(..std::mem::take(&mut from_other_domains));
                    list.retain(|&scope| scope != own);
                }
            }
        }
        module.md_tuple(&list)
    }
}
