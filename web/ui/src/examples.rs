//! The modules in the Examples menu. The page opens on the first.

use wavepass_core::link::{Link, Setup};

use crate::views::View;

pub struct Example {
    pub title: &'static str,
    pub text: &'static str,
    /// The view that makes its point, if the one that is open may not.
    pub view: Option<View>,
}

impl Example {
    /// Its `; Pipeline:` and `; Flags:` lines give the settings. `./dev bless` reads the same lines.
    pub fn link(&self) -> Link {
        let line = |start| self.text.lines().find_map(|line: &'static str| line.strip_prefix(start));
        let flags =
            line("; Flags: ").into_iter().flat_map(str::split_whitespace).filter_map(|flag| flag[1..].split_once('='));
        let mut link = Link::new(Setup::new(self.text));
        for (name, value) in flags.chain(line("; Pipeline: ").map(|passes| ("passes", passes))) {
            link.setup.settings.set_flag(name, value).expect("a test opens each example");
        }
        link.look.view = self.view.map(|view| view.name().into());
        link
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
