//! Reads each intrinsic's name and attributes.

use crate::{Result, array, between, matches};

/// Names and attribute rows, in the order of LLVM's intrinsic IDs.
pub fn read(source: &str) -> Result<Vec<(&str, String)>> {
    let function_sets = sets(source, "AttributeSet getIntrinsicFnAttributeSet(")?;
    let value_sets = sets(source, "AttributeSet getIntrinsicArgAttributeSet(")?;
    let (slots, spans) = (pairs(source, "ArgAttrIdTable")?, pairs(source, "ArgAttributesInfoTable")?);
    let rows = matches(array(source, "IntrinsicsToAttributesMap")?, r"(\d+) << \d+ \| (\d+), // (\S+)")?;
    let read_row = |[function_set, span, name]: [_; 3]| {
        // An index past the last set means that there are no function attributes.
        let mut words = function_sets.get(str::parse::<usize>(function_set)?).cloned().unwrap_or_default();
        let (first, count) = spans[str::parse::<usize>(span)?];
        for &(slot, set) in &slots[first..][..count] {
            words.push(slot.checked_sub(1).map_or("return".into(), |param| format!("param:{param}")));
            words.extend_from_slice(&value_sets[set]);
        }
        Ok((name, words.join(" ")))
    };
    rows.into_iter().map(read_row).collect()
}

fn pairs(source: &str, name: &str) -> Result<Vec<(usize, usize)>> {
    let found = matches(array(source, name)?, r"\{(\d+), (\d+)\}")?;
    found.into_iter().map(|[first, second]| Ok((first.parse()?, second.parse()?))).collect()
}

/// The attributes that each case of a generated `switch` returns.
fn sets(source: &str, function: &str) -> Result<Vec<Vec<String>>> {
    let cases = between(source, function, "\n}")?.split("  case ").skip(1);
    cases.map(|case| case.lines().filter(|line| line.contains("Attribute::get")).map(word).collect()).collect()
}

/// An attribute's keyword, followed by its numbers.
fn word(line: &str) -> Result<String> {
    let keyword = if line.contains("CaptureInfo::none()") {
        "captures:0".into()
    } else if line.contains("getWithMemoryEffects") {
        "memory".into()
    } else {
        let kinds = matches(line, r"\(C, Attribute::(\w+)")?;
        let [kind] = kinds.first().ok_or_else(|| format!("unknown attribute: {line}"))?;
        kind.replace("Alignment", "align").to_lowercase()
    };
    Ok(matches(line, r"[ (](-?\d+)")?.iter().fold(keyword, |word, [number]| format!("{word}:{number}")))
}
