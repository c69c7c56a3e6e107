//! Reads llc-22's machine IR, and spells what the memory legalizer left there as assembly does.

use libtest_mimic::Failed;

use crate::frames::llc;

/// One sequence for each function.
pub fn sequences(source: &str, flags: &str, target: &str) -> Result<Vec<String>, Failed> {
    let output = llc::run(source, flags)?;
    if !output.errors.is_empty() {
        return Err(output.errors.into());
    }
    let functions = output.assembly.split("\nbody:").skip(1).map(|function| {
        let lines = function.lines().take_while(|&line| line != "...");
        format!("({})", lines.filter_map(|line| step(line, target)).collect::<Vec<_>>().join("; "))
    });
    Ok(functions.collect())
}

/// `None` for an instruction that is neither atomic nor the legalizer's.
fn step(line: &str, target: &str) -> Option<String> {
    let (instruction, memory) = line.split_once(" :: ").unwrap_or((line, ""));
    let instruction = instruction.rsplit(" = ").next()?.trim();
    let opcode = instruction.split(' ').next()?;
    let explicit = instruction.split(", implicit").next()?;
    let last_number = explicit.rsplit(' ').next()?.parse().unwrap_or(0);
    let name = opcode.trim_end_matches("_soft").to_lowercase();
    let is_atomic =
        ["unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"].iter().any(|word| memory.contains(word));
    Some(match opcode {
        "S_WAITCNT_soft" => counters(last_number, target),
        "S_WAITCNT_VSCNT_soft" => format!("{name} null, {last_number:#x}"),
        _ if opcode.starts_with("S_WAIT_") => format!("{name} {last_number:#x}"),
        // gfx90a has no scope bits, though the operand holds gfx942's.
        "BUFFER_WBL2" if target.starts_with("gfx90a") => name,
        "BUFFER_WBL2" | "BUFFER_INV" | "GLOBAL_WB" | "GLOBAL_INV" => {
            format!("{name} {}", policy(last_number, target)).trim_end().into()
        }
        _ if is_atomic && opcode.starts_with("DS_") => "[]".into(),
        // Bit 0 of a read-modify-write only asks for the old value.
        _ if is_atomic && memory.contains("load store") => {
            format!("[{}]", policy(policy_operand(opcode, explicit) & !1, target))
        }
        _ if is_atomic => format!("[{}]", policy(policy_operand(opcode, explicit), target)),
        _ if opcode.starts_with("S_WAIT") || opcode.contains("INV") || opcode.contains("_WB") => name,
        _ => return None,
    })
}

/// It comes last, except that a buffer load or store has `swz` after it.
fn policy_operand(opcode: &str, operands: &str) -> u32 {
    let later = usize::from(opcode.starts_with("BUFFER_LOAD") || opcode.starts_with("BUFFER_STORE"));
    operands.rsplit(", ").nth(later).and_then(|operand| operand.parse().ok()).expect("the access has a cache policy")
}

fn policy(bits: u32, target: &str) -> String {
    let names: &[(u32, u32, &str)] = if target.starts_with("gfx12") {
        &[(24, 8, "scope:SCOPE_SE"), (24, 16, "scope:SCOPE_DEV"), (24, 24, "scope:SCOPE_SYS")]
    } else if target.starts_with("gfx942") || target.starts_with("gfx950") {
        &[(1, 1, "sc0"), (16, 16, "sc1")]
    } else {
        &[(1, 1, "glc"), (4, 4, "dlc")]
    };
    let named = names.iter().fold(0, |named, (mask, ..)| named | mask);
    assert_eq!(bits & !named, 0, "the cache policy {bits} has bits with no name here");
    names.iter().filter(|&&(mask, value, _)| bits & mask == value).map(|&(.., name)| name).collect::<Vec<_>>().join(" ")
}

fn counters(encoded: u32, target: &str) -> String {
    let (vm_mask, lgkm_mask) = if target.starts_with("gfx11") { (0xFC00, 0x3F0) } else { (0xF, 0xF00) };
    let waited =
        [(vm_mask, " vmcnt(0)"), (lgkm_mask, " lgkmcnt(0)")].into_iter().filter(|(mask, _)| encoded & mask == 0);
    waited.fold("s_waitcnt".to_owned(), |text, (_, counter)| text + counter)
}
