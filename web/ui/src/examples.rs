//! The modules in the Examples menu. The page opens on the first.

pub struct Example {
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! example {
    ($title:literal, $file:literal) => {
        Example { title: $title, text: include_str!(concat!("../../../static/examples/", $file)) }
    };
}

pub static EXAMPLES: &[Example] = &[
    example!("Three strategies at once", "three-strategies.ll"),
    example!("Padding and alignment", "padding.ll"),
    example!("Dynamic LDS", "dynamic-lds.ll"),
    example!("An indirect call", "indirect-call.ll"),
];
