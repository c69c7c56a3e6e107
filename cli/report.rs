//! `wavepass report`

use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::mem::ManuallyDrop;
use std::process::ExitCode;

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
    let own_flags = [&OwnFlag::OF_REPORT[..], &["h", "help"].map(OwnFlag::switch)].concat();
    let arguments = Arguments::parse(arguments, &own_flags)?;
    if arguments.value("h").or(arguments.value("help")).is_some() {
        return show(HELP);
    }
    let (as_json, level) = (arguments.value("json").is_some(), arguments.level());
    let mut request = io::read_request(&arguments.files, arguments.settings)?;
    // The system takes the memory back faster than we could free it.
    let outcome = ManuallyDrop::new(wavepass_core::run_report(&mut request, level));
    if let Some(report) = &outcome.report {
        if as_json {
            io::stream_output(None, |out| {
                let mut out = BufWriter::with_capacity(1 << 16, out);
                // Indentation doubles the size, and is of use only to a person.
                let write = if stdout().is_terminal() { serde_json::to_writer_pretty } else { serde_json::to_writer };
                write(&mut out, report)?;
                out.write_all(b"\n").and_then(|()| out.flush())
            })?;
        } else {
            io::write_output(None, &report_text::render(report))?;
        }
    }
    io::write_log(&outcome.render_messages(&request));
    Ok(if outcome.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
