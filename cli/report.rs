//! `wavepass report`

use std::process::ExitCode;

use wavepass_core::report::OptLevel;
use wavepass_core::{Arguments, Diagnostic, OwnFlag};

use crate::{io, report_text, show};

const HELP: &str = "\
Shows what LLVM 22's `llc` would keep for each kernel, and why: its LDS frame, occupancy and kernarg segment.
It also shows what becomes of each atomic and fence.

Usage: wavepass report [FLAGS] [FILE|-]

Flags (one dash or two):
  --json                                  Print the report as JSON
  -O0, -O2                                llc's optimisation level; -O2 by default
  -mtriple=TRIPLE                         By default the module's own, or else amdgcn-amd-amdhsa
  -mcpu=NAME, -mattr=+A,-B                The processor and its features, as for llc
  -amdgpu-lower-module-lds-strategy=NAME  hybrid, module, table or kernel
  -amdgpu-super-align-lds-globals=BOOL    Whether to align LDS variables for wide accesses
  -disable-promote-alloca-to-lds          At -O2, move no alloca to LDS; opt's other alloca options work too

The report goes to standard output and its findings to standard error. The status is 1 if one is an error.
";

pub fn run(arguments: &[String]) -> Result<ExitCode, Diagnostic> {
    let own_flags = ["json", "O0", "O2", "h", "help"].map(|name| OwnFlag { name, takes_value: false });
    let Arguments { settings, own, files } = Arguments::parse(arguments, &own_flags)?;
    let (mut as_json, mut level) = (false, OptLevel::default());
    for (name, _) in own {
        match name {
            "json" => as_json = true,
            "O0" => level = OptLevel::O0,
            "O2" => level = OptLevel::O2,
            _ => return show(HELP),
        }
    }
    let mut request = io::read_request(&files, settings)?;
    let outcome = wavepass_core::run_report(&mut request, level);
    if let Some(report) = &outcome.report {
        let text = match as_json {
            true => serde_json::to_string_pretty(report).expect("the report is plain data") + "\n",
            false => report_text::render(report),
        };
        io::write_output(None, &text)?;
    }
    io::report(&outcome.messages().cloned().collect::<Vec<_>>(), request.name(), &request.source);
    Ok(if outcome.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
