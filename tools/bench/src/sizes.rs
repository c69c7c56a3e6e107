//! Each kernel's LDS and kernarg sizes, from our report and from `llc`'s assembly.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

pub type Sizes = BTreeMap<String, [Option<u64>; 2]>;

pub fn in_report(path: &Path) -> io::Result<Sizes> {
    let report: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    let kernels = report["kernels"].as_array().into_iter().flatten();
    let sizes = |kernel: &serde_json::Value| ["lds_size", "kernarg_size"].map(|field| kernel[field].as_u64());
    Ok(kernels.map(|kernel| (kernel["name"].as_str().unwrap_or_default().to_owned(), sizes(kernel))).collect())
}

pub fn in_assembly(path: &Path) -> io::Result<Sizes> {
    let kernel = |text: &str| {
        let value = |directive| text.split_once(directive)?.1.split_whitespace().next()?.parse().ok();
        let name = text.lines().next().unwrap_or_default().to_owned();
        (name, [".amdhsa_group_segment_fixed_size", ".amdhsa_kernarg_size"].map(value))
    };
    Ok(fs::read_to_string(path)?.split(".amdhsa_kernel ").skip(1).map(kernel).collect())
}
