//! What became of each load and why, as plain data for the views.

use serde::{Deserialize, Serialize};

use super::rewrite::Rewrite;
use super::survey::{Load, Obstacle, Quantity, Source};
use crate::Place;
use crate::ir::Module;
use crate::passes::{Decides, Decision};

/// A load from the dispatch packet or from the implicit arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchLoad {
    /// Without the `@`.
    pub function: String,
    pub place: Option<Place>,
    pub source: Source,
    /// In bytes. `None` if it is not a constant.
    pub offset: Option<i64>,
    /// Such as `hidden_group_size_x`, for a field that the pass knows.
    pub field: Option<String>,
    pub fate: Fate,
    /// One sentence that says why.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Its uses became this constant.
    Folded(u64),
    /// An expression built on it became simpler.
    Simplified,
    /// It got a `!range`.
    Bounded,
    Kept,
}

impl Decides for LaunchLoad {
    fn decisions(&self) -> Vec<Decision> {
        let base = if self.source == Source::DispatchPacket { "dispatch packet" } else { "implicit arguments" };
        let offset = self.offset.map_or("?".into(), |offset| offset.to_string());
        let outcome = match self.fate {
            Fate::Folded(value) => format!("Folded to {value}"),
            Fate::Simplified => "Its use simplified".into(),
            Fate::Bounded => "Given a range".into(),
            Fate::Kept => "Not folded".into(),
        };
        vec![Decision {
            place: self.place,
            function: Some(self.function.clone()),
            subject: self.field.clone().unwrap_or_else(|| format!("{base} + {offset}")),
            outcome,
            acted: self.fate != Fate::Kept,
            reason: self.reason.clone(),
        }]
    }
}

/// `folded` is the source that the pass works on under this code object `version`.
pub(super) fn explain(
    module: &Module,
    load: &Load,
    rewrite: Option<&Rewrite>,
    folded: Source,
    version: u64,
) -> LaunchLoad {
    let quantity = load.field.map(|field| field.quantity);
    let (fate, reason) = match (rewrite, load.obstacle) {
        (Some(&rewrite), _) => outcome(rewrite, quantity),
        (None, Some(Obstacle::OtherField)) => (Fate::Kept, hindrance(Obstacle::OtherField, quantity)),
        (None, _) if load.source != folded => {
            let source = if folded == Source::DispatchPacket { "dispatch packet" } else { "implicit arguments" };
            (Fate::Kept, format!("Under code object version {version}, the pass folds only loads from the {source}."))
        }
        (None, Some(obstacle)) => (Fate::Kept, hindrance(obstacle, quantity)),
        (None, None) => {
            (Fate::Kept, "Another load reads this field through the same call, and the pass takes only one.".into())
        }
    };
    LaunchLoad {
        function: module.owner(load.inst).map(|function| module.name_text(function).into()).unwrap_or_default(),
        place: module[load.inst].place,
        source: load.source,
        offset: load.offset,
        field: load.field.map(|field| format!("{}_{}", field.stem, ['x', 'y', 'z'][field.dimension])),
        fate,
        reason,
    }
}

fn outcome(rewrite: Rewrite, quantity: Option<Quantity>) -> (Fate, String) {
    const UNIFORM: &str = "\"uniform-work-group-size\"";
    match (rewrite, quantity) {
        (Rewrite::Folded(size), Some(Quantity::GroupSize)) => {
            (Fate::Folded(size), format!("!reqd_work_group_size fixes it at {size}."))
        }
        (Rewrite::Folded(size), _) => (Fate::Folded(size), format!("{UNIFORM} rules out a partial work-group.")),
        (Rewrite::NeverLastGroup, _) => (
            Fate::Simplified,
            format!("Under {UNIFORM} every work-group is full, so its ID is always below this count."),
        ),
        (Rewrite::NeverPartial, _) => {
            (Fate::Simplified, format!("Under {UNIFORM} every work-group is full, so the clamp to the grid is gone."))
        }
        (Rewrite::DivisionReplaced, _) => {
            (Fate::Simplified, "The grid size divided by the group size became a load of the block count.".into())
        }
        (Rewrite::Bounded(most), _) => {
            (Fate::Bounded, format!("\"amdgpu-max-num-workgroups\" bounds it to 1..={most}."))
        }
        (Rewrite::NotAnInteger, _) => (Fate::Kept, "It does not load an integer.".into()),
        (Rewrite::Taken, Some(Quantity::GroupSize)) => {
            (Fate::Kept, "The function has no !reqd_work_group_size with three sizes.".into())
        }
        (Rewrite::Taken, Some(Quantity::Remainder)) => {
            (Fate::Kept, format!("The function lacks {UNIFORM}=\"true\", so a work-group may be partial."))
        }
        (Rewrite::Taken, Some(Quantity::BlockCount)) => (
            Fate::Kept,
            format!(
                "The launch decides it; the pass can only bound an i32 under \"amdgpu-max-num-workgroups\", or fold \
                 `id < count` under {UNIFORM}."
            ),
        ),
        (Rewrite::Taken, _) => (
            Fate::Kept,
            format!("The launch decides it; the pass can only fold `min(grid - id * size, size)` under {UNIFORM}."),
        ),
    }
}

fn hindrance(obstacle: Obstacle, quantity: Option<Quantity>) -> String {
    match obstacle {
        Obstacle::VariableOffset => "Its offset is not a constant.".into(),
        Obstacle::OtherField => "No attribute says anything about the field at this offset.".into(),
        Obstacle::VolatileOrAtomic => "It is volatile or atomic.".into(),
        Obstacle::OtherSize(bytes) => {
            format!("Its size in bytes is {bytes}, and the field's is {}.", quantity.map_or(0, Quantity::bytes))
        }
        Obstacle::SeveralSteps => {
            "Its address takes several steps from the base pointer, and the pass follows one.".into()
        }
        Obstacle::SharedAddress => "Its address has another use too.".into(),
        Obstacle::DirectWithOtherUseCount => {
            "It loads straight from the base pointer, and the pass takes such a load only if it has exactly one use."
                .into()
        }
    }
}
