//! The one form in which every plan can list what its pass decided.

use serde::{Deserialize, Serialize};

use super::Products;
use crate::Place;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub place: Option<Place>,
    /// The function that holds the subject, without the `@`.
    pub function: Option<String>,
    /// What it is about, such as `@tile` or `hidden_group_size_x`.
    pub subject: String,
    /// What became of that, in a few words.
    pub outcome: String,
    /// False if the pass left the subject as it was.
    pub acted: bool,
    /// A sentence that says why.
    pub reason: String,
}

/// A plan, or one entry of a plan. Name its list in [`super::Plans::lists`] too.
pub trait Decides {
    fn decisions(&self) -> Vec<Decision>;
}

/// A simple pass needs no other plan.
impl Decides for Decision {
    fn decisions(&self) -> Vec<Decision> {
        vec![self.clone()]
    }
}

/// A list that each run of a pass adds to.
pub(super) trait PlanList {
    fn count(&self) -> usize;
    fn decisions_from(&self, start: usize) -> Vec<Decision>;
}

impl<T: Decides> PlanList for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn decisions_from(&self, start: usize) -> Vec<Decision> {
        self[start..].iter().flat_map(T::decisions).collect()
    }
}

/// How long each list of plans was at some moment.
pub struct PlanMark(Vec<usize>);

impl Products {
    /// Empty unless plans were asked for.
    fn lists(&self) -> Vec<&dyn PlanList> {
        self.plans
            .iter()
            .flat_map(|plans| plans.lists().into_iter().chain(self.lds_plans.iter().map(|list| list as _)))
            .collect()
    }

    pub fn mark(&self) -> PlanMark {
        PlanMark(self.lists().iter().map(|list| list.count()).collect())
    }

    pub fn decisions_since(&self, mark: PlanMark) -> Vec<Decision> {
        self.lists().iter().zip(mark.0).flat_map(|(list, start)| list.decisions_from(start)).collect()
    }
}
