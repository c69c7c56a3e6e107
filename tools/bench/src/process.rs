//! Runs a program, and measures it as a whole process.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use wait4::Wait4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// With the digest of the output.
    Printed(u64),
    Failed,
    /// It was stopped at the time limit, so its figures are the least that it needs.
    TimedOut,
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub output_bytes: u64,
    pub ending: Ending,
}

impl Measure {
    fn or_better(self, again: Self) -> Self {
        Self { seconds: self.seconds.min(again.seconds), peak_bytes: self.peak_bytes.min(again.peak_bytes), ..self }
    }
}

pub struct Stopwatch {
    /// Whether to count processor time, and not the time that passes.
    pub counts_cpu: bool,
    pub limit: Duration,
}

impl Stopwatch {
    /// The best of several runs of each: at least two, and up to ten while they take under `budget` seconds together.
    ///
    /// The two take turns, so that a slow spell of the machine falls on both. A turn is two runs, so that a small program
    /// does not always start with the caches that a large one has just emptied.
    pub fn race(&self, mut runs: [(Command, PathBuf); 2], budget: f64) -> io::Result<[Measure; 2]> {
        let start = Instant::now();
        let [first, second] = runs.each_mut().map(|(command, output)| self.twice(command, output));
        let mut bests = [first?, second?];
        for _ in 1..((budget / start.elapsed().as_secs_f64()) as usize).min(5) {
            for ((command, output), best) in runs.iter_mut().zip(&mut bests) {
                *best = best.or_better(self.twice(command, output)?);
            }
        }
        for ((_, output), best) in runs.iter().zip(&mut bests) {
            if let Ending::Printed(value) = &mut best.ending {
                *value = digest(output)?;
            }
        }
        Ok(bests)
    }

    fn twice(&self, command: &mut Command, output: &Path) -> io::Result<Measure> {
        let first = self.once(command, output)?;
        if first.ending == Ending::TimedOut { Ok(first) } else { Ok(first.or_better(self.once(command, output)?)) }
    }

    /// A child's peak memory starts at its parent's, so this program must never hold a large input itself.
    fn once(&self, command: &mut Command, output: &Path) -> io::Result<Measure> {
        command.stdin(Stdio::null()).stdout(File::create(output)?).stderr(Stdio::null());
        let (done, is_done) = mpsc::channel::<()>();
        let start = Instant::now();
        let mut child = command.spawn()?;
        let (pid, limit) = (Pid::from_child(&child), self.limit);
        let watchdog = std::thread::spawn(move || {
            is_done.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) && kill_process(pid, Signal::KILL).is_ok()
        });
        let usage = child.wait4()?;
        let elapsed = start.elapsed();
        drop(done);
        let ending = match (watchdog.join().unwrap_or_default(), usage.status.success()) {
            (_, true) => Ending::Printed(0),
            (true, false) => Ending::TimedOut,
            (false, false) => Ending::Failed,
        };
        let time = if self.counts_cpu { usage.rusage.utime + usage.rusage.stime } else { elapsed };
        let output_bytes = output.metadata()?.len();
        Ok(Measure { seconds: time.as_secs_f64(), peak_bytes: usage.rusage.maxrss, output_bytes, ending })
    }
}

/// Runs a program that must succeed, without measuring it.
pub fn run(command: &mut Command) -> io::Result<()> {
    if command.status()?.success() { Ok(()) } else { Err(io::Error::other(format!("{command:?} failed"))) }
}

/// Of a file of IR, less the lines that name its source, which the npm package cannot know.
pub fn digest(path: &Path) -> io::Result<u64> {
    let (mut reader, mut line, mut hasher) = (BufReader::new(File::open(path)?), Vec::new(), DefaultHasher::new());
    // A report is one line, and this program must stay small.
    while reader.by_ref().take(1 << 16).read_until(b'\n', &mut line)? > 0 {
        if !line.starts_with(b"; ModuleID") && !line.starts_with(b"source_filename") {
            hasher.write(&line);
        }
        line.clear();
    }
    Ok(hasher.finish())
}
