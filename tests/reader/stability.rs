//! Seeded properties: printing is a fixed point of reading, and damaged text never causes a panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{printed, run};

/// A type, and a constant of it.
fn constant() -> impl Strategy<Value = (String, String)> {
    let typed = |ty: &'static str| move |value: String| (ty.to_owned(), value);
    let leaf = prop_oneof![
        (1..200_u32, any::<i128>()).prop_map(|(bits, value)| (format!("i{bits}"), value.to_string())),
        any::<u64>().prop_map(|bits| format!("0x{bits:X}")).prop_map(typed("double")),
        (-9999..9999, -30..30).prop_map(|(digits, power)| format!("{digits}.5e{power}")).prop_map(typed("double")),
        any::<u32>().prop_map(|bits| format!("f0x{bits:X}")).prop_map(typed("float")),
        any::<u16>().prop_map(|bits| format!("0xH{bits:04X}")).prop_map(typed("half")),
        (-3..3)
            .prop_map(|index| format!("getelementptr inbounds (i16, ptr @base, i64 {index})"))
            .prop_map(typed("ptr")),
        (-3..3).prop_map(|add| format!("add (i64 {add}, i64 ptrtoint (ptr @base to i64))")).prop_map(typed("i64")),
        (0..2, 0..2).prop_map(|(first, second)| format!("<i8 {first}, i8 {second}>")).prop_map(typed("<2 x i8>")),
        select(["undef", "poison", "zeroinitializer"].as_slice()).prop_map(str::to_owned).prop_map(typed("%pair")),
        vec(any::<u8>(), 0..5).prop_map(|bytes| (format!("[{} x i8]", bytes.len()), format!("c{}", quoted(&bytes)))),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        prop_oneof![
            (inner.clone(), 1..4_usize).prop_map(|((ty, value), len)| {
                (format!("[{len} x {ty}]"), format!("[{}]", vec![format!("{ty} {value}"); len].join(", ")))
            }),
            vec(inner, 0..4).prop_map(|fields| {
                let types: Vec<_> = fields.iter().map(|(ty, _)| ty.as_str()).collect();
                let values: Vec<_> = fields.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
                (format!("<{{{}}}>", types.join(", ")), format!("<{{{}}}>", values.join(", ")))
            }),
        ]
    })
}

fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.iter().map(|byte| format!("\\{byte:02x}")).collect::<String>())
}

/// Globals with odd names, a function with any control flow, and a graph of metadata with cycles and duplicates.
fn module() -> impl Strategy<Value = String> {
    let globals = vec((vec(1..=255_u8, 0..4), constant()), 0..4);
    let blocks = vec((any::<[Index; 3]>(), constant()), 1..6);
    let nodes = vec((any::<bool>(), vec(any::<Index>(), 0..3)), 1..8);
    (globals, blocks, nodes).prop_map(|(globals, blocks, nodes)| {
        let mut text = "%pair = type { i32, ptr }\n".to_owned();
        for (number, (name, (ty, value))) in globals.iter().enumerate() {
            text += &format!("@{} = global {ty} {value}\n", quoted(&[name, number.to_string().as_bytes()].concat()));
        }
        text += "define void @f(i1 %c) {\n  br label %b0\n";
        for (number, ([yes, no, node], (ty, value))) in blocks.iter().enumerate() {
            let (yes, no, node) = (yes.index(blocks.len()), no.index(blocks.len()), node.index(nodes.len()));
            text +=
                &format!("b{number}:\n  freeze {ty} {value}, !tag !{node}\n  br i1 %c, label %b{yes}, label %b{no}\n");
        }
        text += "}\n@base = external global i8\n";
        for (number, (distinct, operands)) in nodes.iter().enumerate() {
            let operands: Vec<_> = operands.iter().map(|operand| format!("!{}", operand.index(nodes.len()))).collect();
            text += &format!("!{number} = {}!{{{}}}\n", if *distinct { "distinct " } else { "" }, operands.join(", "));
        }
        text
    })
}

const SAMPLES: [&str; 3] = [
    include_str!("../golden/roundtrip/instructions.ll"),
    include_str!("../golden/roundtrip/globals.ll"),
    include_str!("../golden/roundtrip/debug-info.ll"),
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn printing_again_changes_nothing(source in module()) {
        let once = printed(source);
        prop_assert_eq!(printed(&once), once);
    }

    #[test]
    fn damaged_text_is_read_or_refused(sample in select(SAMPLES.as_slice()), [from, to] in any::<[Index; 2]>(), cut in 0..3_usize) {
        let mut words: Vec<_> = sample.split_inclusive([' ', '\n', '(', ',']).collect();
        let (word, at) = (*from.get(&words), to.index(words.len()));
        words.splice(at..(at + cut).min(words.len()), [word]);
        let outcome = run(words.concat());
        prop_assert_eq!(outcome.has_errors(), outcome.after.is_none());
        if let Some(output) = outcome.after {
            prop_assert!(run(output).after.is_some());
        }
    }
}
