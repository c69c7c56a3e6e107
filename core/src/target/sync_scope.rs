//! AMDGPU's sync scopes: which threads an atomic or a fence synchronises with.

use serde::{Deserialize, Serialize};

use crate::ir::{Module, SyncScope};

/// Sets of threads, each inside the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScopeLevel {
    SingleThread,
    Wavefront,
    Workgroup,
    Cluster,
    Agent,
    System,
}

impl ScopeLevel {
    /// Widest first.
    pub const ALL: [Self; 6] =
        [Self::System, Self::Agent, Self::Cluster, Self::Workgroup, Self::Wavefront, Self::SingleThread];

    pub fn name(self) -> &'static str {
        match self {
            Self::SingleThread => "singlethread",
            Self::Wavefront => "wavefront",
            Self::Workgroup => "workgroup",
            Self::Cluster => "cluster",
            Self::Agent => "agent",
            Self::System => "system",
        }
    }
}

/// A scope that AMDGPU knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scope {
    pub level: ScopeLevel,
    /// The `one-as` form, which orders only the address space that the instruction touches.
    pub one_address_space: bool,
}

impl Scope {
    /// Widest first, with the `one-as` forms last.
    pub fn all() -> impl Iterator<Item = Self> {
        let form = |one_address_space| ScopeLevel::ALL.map(|level| Self { level, one_address_space });
        [false, true].into_iter().flat_map(form)
    }

    /// What stands in `syncscope("...")`. The system scope's is empty.
    pub fn spelling(self) -> &'static str {
        match (self.level, self.one_address_space) {
            (ScopeLevel::System, false) => "",
            (level, false) => level.name(),
            (ScopeLevel::System, true) => "one-as",
            (ScopeLevel::Agent, true) => "agent-one-as",
            (ScopeLevel::Cluster, true) => "cluster-one-as",
            (ScopeLevel::Workgroup, true) => "workgroup-one-as",
            (ScopeLevel::Wavefront, true) => "wavefront-one-as",
            (ScopeLevel::SingleThread, true) => "singlethread-one-as",
        }
    }

    pub fn spelled(name: &[u8]) -> Option<Self> {
        Self::all().find(|scope| scope.spelling().as_bytes() == name)
    }

    /// Whether this scope gives every guarantee that `other` does.
    pub fn includes(self, other: Self) -> bool {
        self.level >= other.level && (other.one_address_space || !self.one_address_space)
    }
}

/// The order in which the back end numbers the scopes that a module has not named.
const NUMBERING: [&str; 10] = [
    "agent",
    "workgroup",
    "wavefront",
    "cluster",
    "one-as",
    "agent-one-as",
    "workgroup-one-as",
    "wavefront-one-as",
    "singlethread-one-as",
    "cluster-one-as",
];

/// The scopes of one module. It is a view of the module and holds nothing else, so it is never stale.
#[derive(Clone, Copy)]
pub struct ScopeTable<'m>(&'m Module);

impl<'m> ScopeTable<'m> {
    pub fn of(module: &'m Module) -> Self {
        Self(module)
    }

    /// `None` for a name that AMDGPU does not know.
    pub fn scope(self, id: SyncScope) -> Option<Scope> {
        Scope::spelled(self.0.sync_scope_name(id))
    }

    /// Every name in order of ID: the module's own as it first names them, then those that the back end adds.
    pub fn names(self) -> Vec<&'m [u8]> {
        let own: Vec<_> = self.0.sync_scopes().map(|id| self.0.sync_scope_name(id)).collect();
        let added = NUMBERING.map(str::as_bytes).into_iter().filter(|name| !own.contains(name));
        own.iter().copied().chain(added).collect()
    }

    /// The number that stands for a scope in this module's machine IR.
    pub fn id(self, scope: Scope) -> usize {
        let position = self.names().iter().position(|&name| name == scope.spelling().as_bytes());
        position.expect("every scope is either fixed or numbered")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text;

    fn with_fences(scopes: &[&str]) -> Module {
        let fences: String = scopes.iter().map(|scope| format!("fence syncscope(\"{scope}\") acquire\n")).collect();
        let source = format!("define void @f() {{\n{fences}ret void\n}}");
        text::read(source.as_bytes(), &Default::default()).unwrap().module
    }

    fn scope(name: &str) -> Scope {
        Scope::spelled(name.as_bytes()).unwrap()
    }

    #[test]
    fn a_one_as_scope_includes_none_that_spans_address_spaces() {
        assert!(scope("").includes(scope("one-as")));
        assert!(scope("agent").includes(scope("cluster-one-as")));
        assert!(scope("agent-one-as").includes(scope("workgroup-one-as")));
        assert!(!scope("one-as").includes(scope("singlethread")));
        assert!(!scope("workgroup").includes(scope("cluster")));
        assert!(!scope("workgroup").includes(scope("agent-one-as")));
    }

    #[test]
    fn an_unknown_scope_has_no_answer() {
        let module = with_fences(&["device", "agent"]);
        let table = ScopeTable::of(&module);
        assert_eq!([2, 3].map(|id| table.scope(SyncScope(id))), [None, Some(scope("agent"))]);
    }

    /// The numbers are the second operands of `ATOMIC_FENCE` in `llc-22 -stop-before=si-memory-legalizer`.
    #[test]
    fn ids_follow_the_module_and_no_earlier_one() {
        let ids = |module: Module| ["", "agent", "wavefront"].map(|name| ScopeTable::of(&module).id(scope(name)));
        assert_eq!(ids(with_fences(&["wavefront", "device", "agent"])), [1, 4, 2]);
        assert_eq!(ids(with_fences(&["agent", "wavefront"])), [1, 2, 3]);
        assert_eq!(ScopeTable::of(&with_fences(&[])).names().len(), 12);
    }
}
