//! Checks every row of the processor table against llc-22.

use libtest_mimic::{Failed, Trial};
use wavepass_core::target::{Arch, feature_names, processor_names};

use super::{blessed, check, folder, llc, our_facts, report};

const LDS_SIZES: [u32; 8] = [0, 257, 2049, 5000, 8192, 8193, 21_846, 32_768];
const WORK_GROUP_SIZES: [&str; 7] = ["1,1024", "1,64", "32,32", "128,128", "65,320", "448,800", "513,1024"];
const GROUPS: &str = r#""amdgpu-flat-work-group-size""#;
const MOST_WAVES: u32 = 20;
const TOO_BIG: &str = r#"define amdgpu_kernel void @k() "amdgpu-lds-size"="1000000" { ret void }"#;

pub fn trials(bless: bool) -> [Trial; 2] {
    [
        Trial::test("frames/processors:names", move || check_names(bless)),
        Trial::test("frames/processors:figures", move || check_figures(bless)),
    ]
}

fn check_names(bless: bool) -> Result<(), Failed> {
    let arches = [("amdgcn", Arch::Amdgcn), ("r600", Arch::R600)];
    let expected = blessed(&folder().join("processor-names.expected"), "-mcpu=help", bless, || {
        let mut facts = Vec::new();
        for (name, _) in arches {
            let help = llc::run("", &format!("-mtriple={name} -mcpu=help"))?.errors;
            let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
            facts.push(format!("{name}: {}", listed.collect::<Vec<_>>().join(" ")));
        }
        Ok(facts)
    })?;
    let names = |arch| processor_names(arch).chain(feature_names(arch)).collect::<Vec<_>>().join(" ");
    check(&expected, &arches.map(|(name, arch)| format!("{name}: {}", names(arch))))
}

/// An empty kernel for each LDS size and range of work-group sizes, then for each bound on waves.
fn grid() -> String {
    let sized = |groups| LDS_SIZES.map(|size| format!(r#""amdgpu-lds-size"="{size}" {GROUPS}="{groups}""#));
    let bounded = |most| format!(r#""amdgpu-waves-per-eu"="1,{most}" {GROUPS}="1,64""#);
    let attributes = WORK_GROUP_SIZES.iter().flat_map(sized).chain((1..=MOST_WAVES).map(bounded));
    let kernel = |(index, attributes)| format!("define amdgpu_kernel void @k{index}() {attributes} {{ ret void }}\n");
    attributes.enumerate().map(kernel).collect()
}

/// One processor's facts, from the facts of the two inputs.
fn digest(processor: &str, too_big: &[String], grid: &[String]) -> [String; 2] {
    let values = |facts: &[String], what: &str, count: usize| {
        let values = facts.iter().filter_map(|fact| Some(fact.split_once(what)?.1));
        values.take(count).collect::<Vec<_>>().join(" ")
    };
    let limit = values(too_big, "exceeds limit (", 1);
    let (limit, wave) = (limit.split(')').next().unwrap_or_default(), values(too_big, "wave size: ", 1));
    [
        format!("{processor}: limit {limit}, wave {wave}, blocks {}", values(grid, "lds blocks: ", LDS_SIZES.len())),
        format!("{processor} occupancy: {}", values(grid, "occupancy: ", usize::MAX)),
    ]
}

fn sweep(facts: impl Fn(&str, &str) -> Result<Vec<String>, Failed>) -> Result<Vec<String>, Failed> {
    let mut digests = Vec::new();
    for processor in processor_names(Arch::Amdgcn) {
        // Only HSA's output gives the wave size, and only the others' give the blocks.
        let too_big = facts(TOO_BIG, &format!("-mtriple=amdgcn-amd-amdhsa -mcpu={processor}"))?;
        digests.extend(digest(processor, &too_big, &facts(&grid(), &format!("-mtriple=amdgcn-- -mcpu={processor}"))?));
    }
    Ok(digests)
}

fn check_figures(bless: bool) -> Result<(), Failed> {
    let ask_llc = || sweep(|source, flags| Ok(llc::run(source, flags)?.facts()));
    let expected = blessed(&folder().join("processors.expected"), "-mcpu=EACH", bless, ask_llc)?;
    check(&expected, &sweep(|source, flags| Ok(our_facts(&report(source, flags))))?)
}
