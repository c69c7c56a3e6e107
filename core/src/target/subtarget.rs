//! One processor with one set of features: what a function is compiled for.

use super::features::{Features, find_processor, is_feature};
use super::occupancy::Unit;
use super::{Arch, Os, Triple};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Generation {
    R600,
    R700,
    Evergreen,
    NorthernIslands,
    /// gfx6
    SouthernIslands,
    /// gfx7
    SeaIslands,
    /// gfx8
    VolcanicIslands,
    Gfx9,
    Gfx10,
    Gfx11,
    Gfx12,
}

/// The feature that marks each generation, newest first.
const GENERATIONS: [(&str, Generation); 10] = [
    ("gfx12", Generation::Gfx12),
    ("gfx11", Generation::Gfx11),
    ("gfx10", Generation::Gfx10),
    ("gfx9", Generation::Gfx9),
    ("volcanic-islands", Generation::VolcanicIslands),
    ("sea-islands", Generation::SeaIslands),
    ("southern-islands", Generation::SouthernIslands),
    ("northern-islands", Generation::NorthernIslands),
    ("evergreen", Generation::Evergreen),
    ("r700", Generation::R700),
];

const WAVE_SIZES: [(&str, u32); 3] = [("wavefrontsize64", 64), ("wavefrontsize32", 32), ("wavefrontsize16", 16)];

const LDS_LIMITS: [(&str, u64); 4] = [
    ("addressablelocalmemorysize327680", 327_680),
    ("addressablelocalmemorysize163840", 163_840),
    ("addressablelocalmemorysize65536", 65_536),
    ("addressablelocalmemorysize32768", 32_768),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subtarget {
    pub arch: Arch,
    pub os: Os,
    /// `None` if LLVM 22 has no processor of the name that was asked for.
    pub processor: Option<&'static str>,
    pub generation: Generation,
    pub wave_size: u32,
    /// The most LDS that one work-group may have, in bytes.
    pub lds_limit: u64,
    features: Features,
    /// What occupancy asks for again and again, as finding a feature by name is slow.
    pub(super) unit: Unit,
}

impl Subtarget {
    /// `switches` is a list such as `+xnack,-cumode`. As in LLVM, names that it lacks are ignored.
    pub fn new(triple: &Triple, processor: &str, switches: &str) -> Self {
        let (arch, os) = (triple.arch(), triple.os());
        let row = find_processor(arch, processor);
        let mut features = Features::of_processor(arch, processor);
        features.apply("+promote-alloca,+load-store-opt,+enable-ds128,+enable-prt-strict-null");
        if os == Os::AmdHsa {
            features.apply("+flat-for-global,+unaligned-access-mode,+trap-handler");
        }
        // Asking for one wave size drops those that the list does not mention.
        if arch == Arch::Amdgcn && switches.contains("+wavefrontsize") {
            for (name, _) in WAVE_SIZES.iter().filter(|(name, _)| !switches.contains(name)) {
                features.switch(false, name);
            }
        }
        features.apply(switches);

        let marked = first_held(&features, &GENERATIONS);
        if arch == Arch::Amdgcn && marked.is_some() && !features.has("wavefrontsize64") {
            features.switch(true, "wavefrontsize32");
        }
        let generation = marked.unwrap_or(match (arch, os) {
            (Arch::R600, _) => Generation::R600,
            (_, Os::AmdHsa) => Generation::SeaIslands,
            _ => Generation::SouthernIslands,
        });
        let wave_size = first_held(&features, &WAVE_SIZES).unwrap_or(64);
        let lds_limit = first_held(&features, &LDS_LIMITS).unwrap_or(if arch == Arch::R600 { 0 } else { 32_768 });
        let unit = Unit::of(generation, &features);
        Self { arch, os, processor: row.map(|row| row.0), generation, wave_size, lds_limit, features, unit }
    }

    /// Whether it has a feature, named as `-mattr` names it.
    pub fn has(&self, feature: &str) -> bool {
        debug_assert!(is_feature(Arch::Amdgcn, feature) || is_feature(Arch::R600, feature), "no feature {feature}");
        self.features.has(feature)
    }

    /// A test for the features of the processor itself, before `-mattr` and `target-features` change anything.
    pub fn processor_features(&self) -> impl Fn(&str) -> bool + use<> {
        let features = Features::of_processor(self.arch, self.processor.unwrap_or_default());
        move |feature| features.has(feature)
    }

    /// Every feature that it has, in order of name.
    pub fn features(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.features.names()
    }
}

fn first_held<T: Copy>(features: &Features, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(name, _)| features.has(name)).map(|&(_, value)| value)
}
