//! Measures Wavepass beside `opt-22` and `llc-22`. `./dev bench` runs it from the project's root: see docs/speed.md.

mod build;
mod generate;
mod goals;
mod inputs;
mod process;
mod sizes;
mod suites;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Duration;

use inputs::Input;
use process::Stopwatch;
use suites::Bench;

const HELP: &str = "\
Usage: ./dev bench [FLAGS] [WORD ...]

Runs the cases whose names hold every WORD. A name is a suite (command, npm, growth or page), an input and a job.

  --real DIR              Also measure the .ll files under DIR
  --full                  Run every pass on real files, and compare with opt-22 at 30 MB too
  --cpu                   Count processor time and not elapsed time, which is steadier on a busy machine
  --timeout SECONDS       Stop any one run after this long (10, or 120 with --full)
  --command FILE          Measure this build of the command
  --generate SHAPE BYTES  Only print a generated module
";

pub struct Options {
    command: Option<PathBuf>,
    words: Vec<String>,
    real: Vec<PathBuf>,
    full: bool,
}

impl Options {
    fn selects(&self, case: &str) -> bool {
        self.words.iter().all(|word| case.contains(word))
    }
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> io::Result<ExitCode> {
    let mut options = Options { command: None, words: Vec::new(), real: vec!["static/examples".into()], full: false };
    let (mut counts_cpu, mut timeout) = (false, None);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or_else(|| io::Error::other(format!("{argument} needs a value")));
        match argument.as_str() {
            "--real" => options.real.push(from_caller(&value()?)),
            "--command" => options.command = Some(from_caller(&value()?)),
            "--full" => options.full = true,
            "--cpu" => counts_cpu = true,
            "--timeout" => timeout = Some(value()?.parse().map_err(io::Error::other)?),
            "--generate" => return print_module(&value()?, &value()?),
            "-h" | "--help" => return io::stdout().write_all(HELP.as_bytes()).map(|()| ExitCode::SUCCESS),
            flag if flag.starts_with('-') => return Err(io::Error::other(format!("unknown flag '{flag}'\n\n{HELP}"))),
            _ => options.words.push(argument),
        }
    }
    let limit = Duration::from_secs(timeout.unwrap_or(if options.full { 120 } else { 10 }));
    let folder = tempfile::tempdir()?;
    let command = options.command.clone().map_or_else(build::command, Ok)?;
    let mut bench = Bench {
        jobs: inputs::jobs(&command)?,
        command,
        has_package: false,
        options,
        stopwatch: Stopwatch { counts_cpu, limit },
        folder: folder.path().into(),
        scores: Default::default(),
        titles: None,
        races: Default::default(),
    };
    measure(&mut bench)?;
    bench.scores.print_summary();
    Ok(if bench.scores.differences.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A path as the user meant it, though `dev` has moved to the project's root.
fn from_caller(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("CALLER_DIR").unwrap_or_default()).join(path)
}

fn print_module(shape: &str, size: &str) -> io::Result<ExitCode> {
    let names = generate::SHAPES.map(|shape| shape.name).join(", ");
    let shape = generate::SHAPES.into_iter().find(|known| known.name == shape);
    let shape = shape.ok_or_else(|| io::Error::other(format!("the shapes are {names}")))?;
    let text = generate::module(shape, size.parse().map_err(io::Error::other)?);
    io::stdout().write_all(text.as_bytes()).map(|()| ExitCode::SUCCESS)
}

fn measure(bench: &mut Bench) -> io::Result<()> {
    let generated = |size| Input::generated(&bench.folder, size);
    let [small, medium, tenth, large, huge] = [70_000, 1_000_000, 3_000_000, 6_000_000, 30_000_000].map(generated);
    let real = bench.options.real.iter().map(|folder| Input::under(folder)).collect::<io::Result<Vec<_>>>()?;
    let with_huge = if bench.options.full { &huge[..] } else { &[] };

    bench.titles = Some(["Wavepass", "opt-22", "Speed", "Memory"]);
    for input in real.iter().flatten().chain(&small).chain(&large).chain(with_huge) {
        bench.command(input)?;
    }
    for input in small.iter().take(1).chain(&large).chain(with_huge) {
        bench.package(input)?;
    }
    bench.titles = Some(["This input", "A tenth of it", "Time", "Memory"]);
    for (tenth, whole) in tenth.iter().zip(&huge) {
        bench.growth(tenth, whole)?;
    }
    // Last of those that measure memory, as reading the reports makes this process larger.
    bench.titles = Some(["Wavepass", "llc-22 -O2", "Speed", ""]);
    for input in &medium {
        bench.report(input)?;
    }
    if bench.options.selects("page") {
        build::site()?;
        println!();
        process::run(Command::new("node").args(["--import", "tsx", "tests/browser/page.bench.ts"]))?;
    }
    Ok(())
}
