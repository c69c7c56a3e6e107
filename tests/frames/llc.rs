//! Runs the real `llc-22`, and reads facts from what it writes.

use std::process::Command;

use libtest_mimic::Failed;

/// With more, registers might limit occupancy, and the report does not model them.
const FEW_REGISTERS: u64 = 24;

pub struct Output {
    pub assembly: String,
    pub errors: String,
}

/// A case is at -O0 unless its flags start with another level.
pub fn with_level(flags: &str) -> String {
    if flags.starts_with("-O") { flags.to_owned() } else { format!("-O0 {flags}") }
}

pub fn run(source: &str, flags: &str) -> Result<Output, Failed> {
    let input = tempfile::NamedTempFile::new()?;
    std::fs::write(&input, source)?;
    let output = Command::new("llc-22").args(["-o", "-"]).args(with_level(flags).split(' ')).arg(input.path()).output();
    let output = output.map_err(|error| format!("cannot run llc-22, which blessing needs on PATH: {error}"))?;
    Ok(Output { assembly: String::from_utf8(output.stdout)?, errors: String::from_utf8(output.stderr)? })
}

/// The first word after the first `label`.
fn word_after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.split_once(label)?.1.split_whitespace().next()
}

fn number_after(text: &str, label: &str) -> Option<u64> {
    word_after(text, label)?.parse().ok()
}

impl Output {
    pub fn facts(&self) -> Vec<String> {
        let messages = self.errors.lines().filter_map(|line| {
            let (_, message) =
                ["error: ", "warning: ", "LLVM ERROR: "].iter().find_map(|lead| line.split_once(lead))?;
            Some(message.trim_start_matches("<unknown>:0:0: ").to_owned())
        });
        let mut facts = vec![super::messages_fact(messages.collect())];
        for (name, what, value) in self.figures() {
            facts.push(format!("{name} {what}: {value}"));
        }
        let listing = self.assembly.split_once("amdhsa.kernels:").unwrap_or_default().1;
        for kernel in listing.split("\namdhsa.").take(1).flat_map(|kernels| kernels.split("\n  - ").skip(1)) {
            let field = |label| word_after(kernel, &format!("\n    .{label}:")).unwrap_or_default();
            let args = kernel.split("\n      - ").filter_map(|arg| {
                let word = |label| word_after(arg, label);
                Some(format!("{}+{} {}", word(".offset:")?, word(".size:")?, word(".value_kind:")?))
            });
            let name = field("name");
            facts.push(format!("{name} kernarg size: {}", field("kernarg_segment_size")));
            facts.push(format!("{name} kernarg align: {}", field("kernarg_segment_align")));
            facts.push(format!("{name} wave size: {}", field("wavefront_size")));
            facts.push(format!("{name} args: [{}]", args.collect::<Vec<_>>().join(", ")));
        }
        facts
    }

    /// A kernel's name, what is measured, and the figure.
    pub fn figures(&self) -> Vec<(&str, &'static str, u64)> {
        let pieces: Vec<_> = self.assembly.split("-- Begin function ").collect();
        let mut figures = Vec::new();
        for pair in pieces.windows(2) {
            // A function's register settings come before it, and its comments after it.
            let (settings, body) = (pair[0].rsplit_once(".AMDGPU.config").unwrap_or_default().1, pair[1]);
            let has_few_registers = number_after(body, "; NumVgprs:").is_some_and(|count| count <= FEW_REGISTERS);
            let fits = !self.errors.contains("exceeds limit");
            let compute_resources = number_after(settings, "47180\n\t.long").map(|bits| bits >> 15 & 0x1FF);
            let found = [
                ("lds size", number_after(body, "; LDSByteSize:")),
                ("lds blocks", compute_resources.or(number_after(settings, "166120\n\t.long"))),
                ("occupancy", number_after(body, "; Occupancy:").filter(|_| has_few_registers && fits)),
                ("kernarg size", number_after(body, "kernarg_segment_byte_size =")),
            ];
            let name = body.lines().next().unwrap_or_default();
            figures.extend(found.into_iter().filter_map(|(what, value)| Some((name, what, value?))));
        }
        figures
    }
}
