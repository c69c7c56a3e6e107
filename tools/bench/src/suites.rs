//! The measurements. Each prints a row for each case as it goes.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::goals::{self, Goal, LARGE_BYTES, SMALL_BYTES, Scores};
use crate::inputs::{Input, READ_PRINT, REPORT, in_llvm, opt_flags};
use crate::process::{Ending, Measure, Stopwatch, digest};
use crate::{Options, build, sizes};

/// The seconds that the repeats of one case may take together.
const BUDGET: f64 = 3.0;
/// `llc-22` takes a second or more, and is to be repeated too.
const REPORT_BUDGET: f64 = 8.0;

pub struct Bench {
    pub options: Options,
    pub command: PathBuf,
    /// The npm package is built when the first case needs it.
    pub has_package: bool,
    pub stopwatch: Stopwatch,
    /// Where inputs and outputs are written.
    pub folder: PathBuf,
    pub jobs: Vec<String>,
    pub scores: Scores,
    /// Those of the columns, until a row has been printed under them.
    pub titles: Option<[&'static str; 4]>,
    /// By input and job.
    pub races: HashMap<(PathBuf, String), [Measure; 2]>,
}

impl Bench {
    /// The jobs that the filter selects for this input, with the name of each case.
    fn cases(&self, suite: &str, input: &Input, jobs: &[String]) -> Vec<(String, String)> {
        let is_usual = |job: &str| matches!(job, READ_PRINT | REPORT | "amdgpu-lower-module-lds");
        let jobs = jobs.iter().filter(|job| self.options.full || !input.is_real() || is_usual(job));
        let cases = jobs.map(|job| (job.clone(), format!("{suite} {} {job}", input.name)));
        cases.filter(|(_, case)| self.options.selects(case)).collect()
    }

    /// The command for a job, and the file for its output.
    fn ours(&self, input: &Input, job: &str, output: &str) -> (Command, PathBuf) {
        let mut command = Command::new(&self.command);
        match job {
            REPORT => command.args(["report", "--json", "-O2"]),
            _ => command.arg("opt").args(opt_flags(job)),
        };
        command.arg(&input.path);
        (command, self.folder.join(output))
    }

    /// What the command and LLVM did, which is measured only once.
    fn beside_llvm(&mut self, input: &Input, job: &str) -> io::Result<[Measure; 2]> {
        let key = (input.path.clone(), job.to_owned());
        if let Some(&known) = self.races.get(&key) {
            return Ok(known);
        }
        let (program, flags, budget) = match job {
            REPORT => ("llc-22", ["-O2", "-mcpu=gfx942", "-o", "-"].map(String::from).into(), REPORT_BUDGET),
            _ => ("opt-22", opt_flags(in_llvm(job)), BUDGET),
        };
        let mut llvm = Command::new(program);
        llvm.args(flags).arg(&input.path);
        let runs = [self.ours(input, job, "ours.out"), (llvm, self.folder.join("llvm.out"))];
        let measures = self.stopwatch.race(runs, budget)?;
        self.races.insert(key, measures);
        Ok(measures)
    }

    /// A remark for the row. A result that differs is recorded.
    fn check(&mut self, case: &str, ours: Ending, theirs: Ending, are_comparable: bool) -> &'static str {
        match (ours, theirs) {
            (Ending::Printed(_), Ending::TimedOut) => "LLVM timed out: the ratio is a floor, the output unchecked",
            (_, Ending::Failed) => "LLVM refuses it",
            (Ending::Printed(_), _) if !are_comparable => "against LLVM's nearest pass",
            (Ending::TimedOut, _) => "TIMED OUT",
            _ if ours == theirs => "",
            _ => {
                self.scores.differences.push(case.to_owned());
                "DIFFERS"
            }
        }
    }

    fn print_row(&mut self, case: &str, ours: &str, other: &str, ratios: &str, remark: &str) {
        if let Some([ours, other, first, second]) = self.titles.take() {
            println!("\n{:64}{ours:>21} {other:>21} {first:>9} {second:>9}", "Case");
        }
        println!("{}", format!("{case:64}{ours:22}{other:22}{ratios:21}{remark}").trim_end());
    }

    /// `wavepass opt` beside `opt-22`.
    pub fn command(&mut self, input: &Input) -> io::Result<()> {
        for (job, case) in self.cases("command", input, &self.jobs) {
            let size = input.prepare()?;
            let [ours, theirs] = self.beside_llvm(input, &job)?;
            let (speed_goal, memory_goal) = match size {
                _ if theirs.ending == Ending::Failed => (None, None),
                ..SMALL_BYTES => (Some(&goals::SMALL_SPEED), None),
                LARGE_BYTES.. => (Some(&goals::LARGE_SPEED), Some(&goals::LARGE_MEMORY)),
                _ => (None, None),
            };
            let speed = self.scores.judge(speed_goal, theirs.seconds / ours.seconds, &case);
            let memory = self.scores.judge(memory_goal, ours.peak_bytes as f64 / theirs.peak_bytes as f64, &case);
            let remark = self.check(&case, ours.ending, theirs.ending, in_llvm(&job) == job);
            self.print_row(&case, &figures(ours), &figures(theirs), &(speed + &memory), remark);
        }
        Ok(())
    }

    /// The npm package in a warm Node process, beside `opt-22`.
    pub fn package(&mut self, input: &Input) -> io::Result<()> {
        let cases = self.cases("npm", input, &self.jobs);
        let jobs: Vec<_> = cases.iter().map(|(job, _)| job.as_str()).collect();
        for ((job, case), seconds) in cases.iter().zip(self.time_package(input, &jobs)?) {
            let [_, theirs] = self.beside_llvm(input, job)?;
            let ours = Ending::Printed(digest(&self.folder.join(format!("{job}.out")))?);
            let goal: Option<&Goal> = (input.prepare()? >= LARGE_BYTES).then_some(&goals::WASM_SPEED);
            let speed = self.scores.judge(goal, theirs.seconds / seconds, case);
            let remark = self.check(case, ours, theirs.ending, in_llvm(job) == job);
            self.print_row(case, &milliseconds(seconds), &figures(theirs), &speed, remark);
        }
        Ok(())
    }

    /// The seconds for each job. Its output is left in a file that is named after it.
    fn time_package(&mut self, input: &Input, jobs: &[&str]) -> io::Result<Vec<f64>> {
        if jobs.is_empty() {
            return Ok(Vec::new());
        }
        if !std::mem::replace(&mut self.has_package, true) {
            build::package()?;
        }
        input.prepare()?;
        let mut node = Command::new("node");
        node.args(["--import", "tsx", "tools/bench/time-package.ts"]).args([&input.path, &self.folder]);
        node.arg(if self.stopwatch.counts_cpu { "cpu" } else { "elapsed" }).args(jobs);
        let output = node.stderr(Stdio::inherit()).output()?;
        let times = String::from_utf8_lossy(&output.stdout).lines().flat_map(str::parse).collect();
        if output.status.success() { Ok(times) } else { Err(io::Error::other("the npm package failed")) }
    }

    /// The report, from the command and from the npm package, beside `llc-22 -O2`.
    pub fn report(&mut self, input: &Input) -> io::Result<()> {
        let assembly = self.folder.join("llvm.out");
        for suite in ["command", "npm"] {
            let Some((_, case)) = self.cases(suite, input, &[REPORT.to_owned()]).pop() else { continue };
            input.prepare()?;
            let [ours, theirs] = self.beside_llvm(input, REPORT)?;
            let (seconds, ours, goal, output) = if suite == "npm" {
                let seconds = self.time_package(input, &[REPORT])?[0];
                (seconds, milliseconds(seconds), None, "report.out")
            } else {
                (ours.seconds, figures(ours), Some(&goals::REPORT_SPEED), "ours.out")
            };
            let agrees = sizes::in_report(&self.folder.join(output))? == sizes::in_assembly(&assembly)?;
            let ending = if agrees && theirs.ending != Ending::TimedOut { theirs.ending } else { Ending::Printed(0) };
            let remark = self.check(&case, ending, theirs.ending, true);
            let speed = self.scores.judge(goal, theirs.seconds / seconds, &case);
            self.print_row(&case, &ours, &figures(theirs), &speed, remark);
        }
        Ok(())
    }

    /// The command on an input, beside itself on one of a tenth of the size.
    pub fn growth(&mut self, tenth: &Input, whole: &Input) -> io::Result<()> {
        for (job, case) in self.cases("growth", whole, &[&self.jobs[..], &[REPORT.to_owned()]].concat()) {
            let input_growth = whole.prepare()? as f64 / tenth.prepare()? as f64;
            let runs = [self.ours(tenth, &job, "tenth.out"), self.ours(whole, &job, "ours.out")];
            let [less, more] = self.stopwatch.race(runs, BUDGET)?;
            // Scaled to exactly ten times the input, or the output if that grew faster.
            let scale = 10.0 / input_growth.max(more.output_bytes as f64 / less.output_bytes.max(1) as f64);
            let time = self.scores.judge(Some(&goals::TIME_GROWTH), scale * more.seconds / less.seconds, &case);
            let memory = scale * more.peak_bytes as f64 / less.peak_bytes as f64;
            let memory = self.scores.judge(Some(&goals::MEMORY_GROWTH), memory, &case);
            let remark = if matches!(more.ending, Ending::Printed(_)) { "" } else { "FAILED OR TIMED OUT" };
            self.print_row(&case, &figures(more), &figures(less), &(time + &memory), remark);
        }
        Ok(())
    }
}

fn milliseconds(seconds: f64) -> String {
    format!("{:9.1} ms", seconds * 1e3)
}

fn figures(measure: Measure) -> String {
    format!("{} {:5.0} MB", milliseconds(measure.seconds), measure.peak_bytes as f64 / 1e6)
}
