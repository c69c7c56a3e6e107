//! The modules in the Examples menu. The page opens on the first.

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
];
