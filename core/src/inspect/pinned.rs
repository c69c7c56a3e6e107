//! A pinned run beside the current one: what was changed, and what each kernel gained or lost by it.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::link::Setup;
use crate::report::{Kernel, Report};

/// A setting on which two runs differ. A side is empty where the flag is not given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SettingChange {
    pub name: String,
    pub pinned: String,
    pub current: String,
}

/// A side is `None` where the run has no kernel of this name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelChange {
    pub name: String,
    pub pinned: Option<KernelFigures>,
    pub current: Option<KernelFigures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelFigures {
    /// `None` if the size is unknown.
    pub lds: Option<u64>,
    pub fits: bool,
    pub waves: Option<u32>,
    pub kernarg: u64,
}

impl KernelFigures {
    fn of(kernel: &Kernel) -> Self {
        let frame = kernel.frame.as_ref();
        Self {
            lds: kernel.lds_size,
            fits: frame.is_none_or(|frame| frame.excess == 0),
            waves: frame.and_then(|frame| Some(frame.occupancy.as_ref()?.waves)),
            kernarg: kernel.kernarg_size,
        }
    }
}

impl KernelChange {
    /// The bytes of LDS gained, if both sizes are known.
    pub fn growth(&self) -> Option<i128> {
        Some(i128::from(self.current?.lds?) - i128::from(self.pinned?.lds?))
    }
}

pub fn setting_changes(pinned: &Setup, current: &Setup) -> Vec<SettingChange> {
    let flags = pinned.settings.differences(&current.settings).zip(current.settings.differences(&pinned.settings));
    let flags = flags.map(|((name, pinned), (_, current))| SettingChange { name: format!("-{name}"), pinned, current });
    let level = (pinned.level != current.level).then(|| SettingChange {
        name: "llc".into(),
        pinned: format!("-{:?}", pinned.level),
        current: format!("-{:?}", current.level),
    });
    flags.chain(level).collect()
}

/// Kernels are matched by name. Those that differ come first.
pub fn kernel_changes(pinned: &Report, current: &Report) -> Vec<KernelChange> {
    let before: FxHashMap<_, _> = pinned.kernels.iter().map(|kernel| (&kernel.name, kernel)).collect();
    let kept: FxHashSet<_> = current.kernels.iter().map(|kernel| &kernel.name).collect();
    let change = |name: &String, current: Option<&Kernel>| KernelChange {
        name: name.clone(),
        pinned: before.get(name).copied().map(KernelFigures::of),
        current: current.map(KernelFigures::of),
    };
    let gone = pinned.kernels.iter().filter(|kernel| !kept.contains(&kernel.name));
    let all = (current.kernels.iter().map(|kernel| change(&kernel.name, Some(kernel))))
        .chain(gone.map(|kernel| change(&kernel.name, None)));
    let (mut changed, same): (Vec<_>, Vec<_>) = all.partition(|change| change.pinned != change.current);
    changed.extend(same);
    changed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::OptLevel;

    fn report(kernels: &[(&str, u32)]) -> Report {
        let kernel = |(name, size): &(&str, u32)| {
            format!(
                "@{name}.tile = internal addrspace(3) global [{size} x i8] poison
                 define amdgpu_kernel void @{name}() {{\n store i8 0, ptr addrspace(3) @{name}.tile\n ret void\n}}\n"
            )
        };
        crate::run(&Setup::new(kernels.iter().map(kernel).collect::<String>()).into_request()).report.unwrap()
    }

    #[test]
    fn kernels_are_matched_by_name_and_the_changed_come_first() {
        let pinned = report(&[("same", 8), ("gone", 4), ("shrunk", 64)]);
        let current = report(&[("same", 8), ("shrunk", 16), ("new", 4)]);
        let changes = kernel_changes(&pinned, &current);
        let rows: Vec<_> = changes.iter().map(|change| (&*change.name, change.growth())).collect();
        assert_eq!(rows, [("shrunk", Some(-48)), ("new", None), ("gone", None), ("same", Some(0))]);
        assert_eq!((changes[1].pinned, changes[2].current), (None, None));
    }

    #[test]
    fn settings_that_differ_are_named_with_both_values() {
        let (pinned, mut current) = (Setup::new(""), Setup::new(""));
        (current.settings.cpu, current.level) = (Some("gfx942".into()), OptLevel::O0);
        let changes = setting_changes(&pinned, &current);
        let rows: Vec<_> = changes.iter().map(|change| [&*change.name, &change.pinned, &change.current]).collect();
        assert_eq!(rows, [["-mcpu", "", "gfx942"], ["llc", "-O2", "-O0"]]);
    }
}
