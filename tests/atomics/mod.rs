//! Checks the report's view of the memory legalizer against real llc-22, over the whole grid of operation,
//! ordering, scope and address space.
//!
//! Each target has one table in tests/golden/legalizer. A row is an instruction and an ordering. It has a group of
//! letters for each address space, with a letter for each scope, and each letter stands for a sequence.

mod machine_ir;

use std::path::Path;

use libtest_mimic::{Failed, Trial};
use wavepass_core::report::atomics::StepKind;
use wavepass_core::target::Scope;

use crate::frames::{blessed, report};

const TARGETS: [(&str, &str); 17] = [
    ("gfx803", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx803"),
    ("gfx900", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"),
    ("gfx900-pal", "-mtriple=amdgcn-amd-amdpal -mcpu=gfx900"),
    ("gfx90a", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a"),
    ("gfx90a-tgsplit", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=+tgsplit"),
    ("gfx942", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942"),
    ("gfx942-tgsplit", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -mattr=+tgsplit"),
    ("gfx950", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx950"),
    ("gfx1010", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010"),
    ("gfx1030", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030"),
    ("gfx1030-cumode", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+cumode"),
    ("gfx1100", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100"),
    ("gfx1100-cumode", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+cumode"),
    ("gfx1200", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200"),
    ("gfx1200-cumode", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+cumode"),
    ("gfx1250", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250"),
    ("gfx600", "-mtriple=amdgcn-- -mcpu=gfx600"),
];

const WRITING_ORDERINGS: [&str; 5] = ["monotonic", "acquire", "release", "acq_rel", "seq_cst"];

/// A title, and a function body for each group. `SCOPE` stands for the scope.
struct Row {
    title: String,
    bodies: Vec<String>,
}

fn rows(target: &str) -> Vec<Row> {
    let spaces: &[u32] = if target == "gfx600" { &[1, 3] } else { &[0, 1, 3] };
    let has_gds = matches!(target, "gfx803" | "gfx900" | "gfx1030" | "gfx1100");
    let mut rows = Vec::new();
    let mut add = |title: String, body: String| {
        // llc-22 cannot select a load or a store in GDS, and so no loop there, nor a flat `usub_sat`.
        let in_gds = has_gds && !body.contains("atomic i32") && !body.contains("nand");
        let spaces = spaces.iter().skip(usize::from(body.contains("usub_sat"))).chain(in_gds.then_some(&2));
        let bodies = spaces.map(|space| body.replace("PTR", &format!("ptr addrspace({space}) %p{space}")));
        rows.push(Row { title, bodies: bodies.collect() });
    };
    for ordering in ["unordered", "monotonic", "acquire", "seq_cst"] {
        add(format!("load {ordering}"), format!("%r = load atomic i32, PTR SCOPE {ordering}, align 4\nret i32 %r"));
    }
    for ordering in ["unordered", "monotonic", "release", "seq_cst"] {
        add(format!("store {ordering}"), format!("store atomic i32 %x, PTR SCOPE {ordering}, align 4\nret i32 poison"));
    }
    for ordering in WRITING_ORDERINGS {
        let add_x = format!("%r = atomicrmw add PTR, i32 %x SCOPE {ordering}");
        add(format!("add {ordering}"), format!("{add_x}\nret i32 %r"));
        add(format!("unused add {ordering}"), format!("{add_x}\nret i32 poison"));
        add(
            format!("nand loop {ordering}"),
            format!("%r = atomicrmw nand PTR, i32 %x SCOPE {ordering}\nret i32 poison"),
        );
        for failure in ["monotonic", "acquire", "seq_cst"] {
            let swap = format!("%pair = cmpxchg PTR, i32 %x, i32 %y SCOPE {ordering} {failure}");
            add(
                format!("cmpxchg {ordering} {failure}"),
                format!("{swap}\n%r = extractvalue {{i32, i1}} %pair, 0\nret i32 %r"),
            );
        }
    }
    let swap = "%pair = cmpxchg PTR, i32 %x, i32 %y SCOPE acquire acquire";
    add("unused cmpxchg acquire".into(), format!("{swap}\nret i32 poison"));
    let subtract = "%r = atomicrmw usub_sat PTR, i32 %x SCOPE acquire, !amdgpu.no.remote.memory !{}";
    if target.starts_with("gfx12") {
        add("unused usub_sat acquire".into(), format!("{subtract}\nret i32 poison"));
    }
    for ordering in &WRITING_ORDERINGS[1..] {
        let limits = ["", "global", "local"].map(|space| match space {
            "" => String::new(),
            _ => format!(", !mmra !{{!\"amdgpu-synchronize-as\", !\"{space}\"}}"),
        });
        let bodies = limits.map(|limit| format!("fence SCOPE {ordering}{limit}\nret i32 poison"));
        rows.push(Row { title: format!("fence {ordering}"), bodies: bodies.into() });
    }
    rows
}

/// One function for each cell, in the table's order.
fn module(rows: &[Row]) -> String {
    let cells = rows.iter().flat_map(|row| &row.bodies).flat_map(|body| {
        Scope::all().map(move |scope| body.replace("SCOPE", &format!("syncscope(\"{}\")", scope.spelling())))
    });
    let pointers = [0, 1, 2, 3].map(|space| format!("ptr addrspace({space}) %p{space}")).join(", ");
    cells
        .enumerate()
        .map(|(index, body)| format!("define i32 @f{index}({pointers}, i32 %x, i32 %y) {{\n{body}\n}}\n"))
        .collect()
}

fn table(rows: &[Row], sequences: Vec<String>) -> Vec<String> {
    let letters: Vec<_> =
        ('a'..='z').chain('A'..='Z').chain('0'..='9').chain("!#$%&*+<=>?@^~".chars()).chain('α'..='ω').collect();
    let (mut known, mut cells) = (Vec::new(), sequences.into_iter());
    let mut next_letter = || {
        let sequence = cells.next().unwrap_or_else(|| "missing".into());
        let index = known.iter().position(|other| *other == sequence).unwrap_or(known.len());
        if index == known.len() {
            known.push(sequence);
        }
        letters[index]
    };
    let mut lines = Vec::new();
    for row in rows {
        let groups: Vec<String> = row.bodies.iter().map(|_| Scope::all().map(|_| next_letter()).collect()).collect();
        lines.push(format!("{:<29} {}", row.title, groups.join(" ")));
    }
    lines.extend(letters.iter().zip(known).map(|(letter, sequence)| format!("{letter} = {sequence}")));
    lines
}

/// The access is its cache-policy bits in brackets.
fn our_sequences(source: &str, flags: &str) -> Vec<String> {
    let atomics = report(source, flags).atomics.instructions;
    let sequences = atomics.iter().map(|atomic| {
        let steps = atomic.hardware.iter().flat_map(|hardware| &hardware.sequence);
        let texts = steps
            .map(|step| if step.kind == StepKind::Access { format!("[{}]", step.text) } else { step.text.clone() });
        format!("({})", texts.collect::<Vec<_>>().join("; "))
    });
    sequences.collect()
}

fn check(target: &str, flags: &str, bless: bool) -> Result<(), Failed> {
    let rows = rows(target);
    let source = module(&rows);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/legalizer/{target}.expected"));
    // The atomic optimizer would merge a wave's atomics, and add instructions of its own.
    let llc_flags = format!("{flags} -amdgpu-atomic-optimizer-strategy=None -stop-after=si-memory-legalizer");
    let expected =
        blessed(&path, &llc_flags, bless, || Ok(table(&rows, machine_ir::sequences(&source, &llc_flags, target)?)))?;
    let ours = table(&rows, our_sequences(&source, flags));
    if ours == expected {
        return Ok(());
    }
    let texts = [expected, ours].map(|lines| lines.join("\n") + "\n");
    Err(similar::TextDiff::from_lines(&texts[0], &texts[1])
        .unified_diff()
        .context_radius(0)
        .header("llc-22", "wavepass")
        .into())
}

pub fn trials(bless: bool) -> impl Iterator<Item = Trial> {
    TARGETS
        .into_iter()
        .map(move |(target, flags)| Trial::test(format!("legalizer/{target}"), move || check(target, flags, bless)))
}
