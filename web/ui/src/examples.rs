//! The modules in the Examples menu. The page opens on the first.

use wavepass_core::Settings;
use wavepass_core::passes::PassOptions;
use wavepass_core::passes::lower_module_lds::Strategy;

use crate::views::View;

pub struct Example {
    pub title: &'static str,
    pub text: &'static str,
    /// The view that makes its point, if the one that is open may not.
    pub view: Option<View>,
}

impl Example {
    /// What its `; Pipeline:` line names. `./dev bless` reads the same line.
    pub fn passes(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("; Pipeline: ")).unwrap_or("amdgpu-lower-module-lds")
    }

    /// Sets the target and the LDS strategy as its `; Flags:` line does, and the other options to their defaults.
    /// The core's parser of flags would link every pass into the page.
    pub fn apply_flags(&self, settings: &mut Settings) {
        let line = self.text.lines().find_map(|line| line.strip_prefix("; Flags: ")).unwrap_or_default();
        let value = |flag| line.split(' ').find_map(|word: &str| word.strip_prefix(flag));
        let strategy = value("-amdgpu-lower-module-lds-strategy=");
        let lds_strategy = Strategy::ALL.into_iter().find(|each| Some(each.name()) == strategy).unwrap_or_default();
        settings.cpu = value("-mcpu=").map(str::to_owned);
        settings.features = value("-mattr=").map(str::to_owned);
        settings.options = PassOptions { lds_strategy, ..PassOptions::default() };
    }
}

macro_rules! example {
    ($title:literal, $file:literal) => {
        example!($title, $file, None)
    };
    ($title:literal, $file:literal, $view:expr) => {
        Example { title: $title, text: include_str!(concat!("../../../static/examples/", $file)), view: $view }
    };
}

pub static EXAMPLES: &[Example] = &[
    example!("Three strategies at once", "three-strategies.ll"),
    example!("Padding and alignment", "padding.ll"),
    example!("Dynamic LDS", "dynamic-lds.ll"),
    example!("An indirect call", "indirect-call.ll"),
    example!("Just over the limit", "over-the-limit.ll", Some(View::Frames)),
    example!("Passengers cost waves", "passengers.ll", Some(View::Frames)),
    example!("A private array in LDS", "private-array.ll", Some(View::Frames)),
    example!("Kernel arguments", "kernel-arguments.ll", Some(View::Args)),
    example!("Why did this load not fold?", "launch-sizes.ll", Some(View::Decisions)),
    example!("optnone: the managers differ", "optnone.ll", Some(View::Compare)),
    example!("An atomic becomes a loop", "atomic-loop.ll", Some(View::Atomics)),
];
