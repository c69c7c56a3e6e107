//! The `wavepass` command: files, the terminal and the exit status. The work is all in `wavepass-core`.

mod io;
mod link;
mod opt;
mod print;
mod report;
mod report_atomics;
mod report_text;
mod table;

use std::process::ExitCode;

use wavepass_core::Diagnostic;

const HELP: &str = "\
Wavepass runs LLVM 22's AMDGPU passes on LLVM IR.

Usage: wavepass COMMAND [FLAGS] [FILE|-]

Commands:
  opt       Run passes and print the IR, as LLVM's `opt -S` does
  report    Show each kernel's LDS frame, occupancy and arguments, as LLVM's `llc` would make them
  link      Make a link that opens the IR in the playground, or read one

`wavepass COMMAND --help` lists a command's flags, and `wavepass --version` prints the version.
";

const VERSION: &str = concat!("wavepass ", env!("CARGO_PKG_VERSION"), " (follows LLVM 22)\n");

fn main() -> ExitCode {
    run().unwrap_or_else(|refusal| {
        io::report(&[refusal], "", &[]);
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Diagnostic> {
    let not_text = |argument| Diagnostic::error(format!("the argument {argument:?} is not UTF-8"));
    let arguments = std::env::args_os().skip(1).map(|argument| argument.into_string().map_err(not_text));
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let refuse = |message: String| Err(Diagnostic::error(message).remedy("`wavepass --help` lists the commands"));
    let Some((command, flags)) = arguments.split_first() else { return refuse("no command was given".into()) };
    match command.as_str() {
        "opt" => opt::run(flags),
        "report" => report::run(flags),
        "link" => link::run(flags),
        "help" | "-h" | "-help" | "--help" => show(HELP),
        "-version" | "--version" => show(VERSION),
        _ => refuse(format!("unknown command '{command}'")),
    }
}

fn show(text: &str) -> Result<ExitCode, Diagnostic> {
    io::write_output(None, text).map(|()| ExitCode::SUCCESS)
}
