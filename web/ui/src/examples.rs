//! The modules in the Examples menu. The page opens on the first.

use wavepass_core::{Arguments, Settings};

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

    /// Sets the processor and the passes' options as its `; Flags:` line does, or else to their defaults.
    pub fn apply_flags(&self, settings: &mut Settings) {
        let line = self.text.lines().find_map(|line| line.strip_prefix("; Flags: ")).unwrap_or_default();
        let flags: Vec<_> = line.split_whitespace().map(str::to_owned).collect();
        let own = Arguments::parse(&flags, &[]).expect("the tests load every example").settings;
        (settings.cpu, settings.features, settings.options) = (own.cpu, own.features, own.options);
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
    example!("Kernel arguments", "kernel-arguments.ll", Some(View::Args)),
    example!("Why did this load not fold?", "launch-sizes.ll", Some(View::Decisions)),
    example!("optnone: the managers differ", "optnone.ll", Some(View::Compare)),
];
