//! Delta debugging: delete a run of parts, keep the result if the goals still hold, and halve the runs if not.
//!
//! Big parts go first and each success re-reads the smaller text, so most trials are on little of the input.

use super::goal::Goal;
use super::{code, details, globals};
use crate::ir::{Global, Module};
use crate::source::Source;
use crate::{Diagnostic, Settings, text};

/// What a trial costs besides its text, in bytes.
const TRIAL_COST: usize = 4 << 10;

/// The bytes that all the trials together may read. Each takes time in step with its text.
pub(super) fn budget(input_bytes: usize) -> usize {
    input_bytes.saturating_mul(16).saturating_add(24 << 20)
}

pub(super) struct Found {
    pub text: String,
    /// The budget ended the search, so more might go.
    pub ran_out: bool,
}

pub(super) fn smallest(
    source: Source,
    settings: &Settings,
    goals: &[Goal],
    budget: usize,
) -> Result<Found, Diagnostic> {
    let text = source.clone().into_text();
    if !goals.iter().all(|goal| goal.is_met_by(&text)) {
        return Err(Diagnostic::error("this cannot be shrunk")
            .because("it depends on how the input is written, and is gone once LLVM prints the module"));
    }
    let mut search = Search { source, text, settings, goals, budget };
    search.attempt(&|module| _ = details::remove_debug_info(module));
    loop {
        let before = search.text.clone();
        search.round();
        if search.text == before || search.budget == 0 {
            return Ok(Found { ran_out: search.budget == 0, text: search.text });
        }
    }
}

struct Search<'a> {
    /// The smallest input so far that meets the goals, and its text.
    source: Source,
    text: String,
    settings: &'a Settings,
    goals: &'a [Goal],
    budget: usize,
}

impl Search<'_> {
    fn round(&mut self) {
        let kernel = self.goals[0].kernel();
        let roots = |module: &Module| but_kernel(module, globals::roots(module), kernel);
        self.bisect(roots, globals::remove_roots);
        self.attempt(&code::keep_skeleton);
        self.attempt(&|module| code::flatten(module, &code::branching_functions(module)));
        self.bisect(code::instructions, code::remove_instructions);
        self.bisect(code::branching_functions, code::flatten);
        self.bisect(roots, globals::remove_roots);
        self.bisect(|module| but_kernel(module, module.globals().collect(), kernel), globals::remove);
        self.bisect(details::list, details::remove);
    }

    fn bisect<Part>(&mut self, list: impl Fn(&Module) -> Vec<Part>, remove: fn(&mut Module, &[Part])) {
        let mut parts = list(&self.source.module);
        let mut run = parts.len();
        while run > 0 && self.budget > 0 {
            let mut start = 0;
            while start < parts.len() && self.budget > 0 {
                let chosen = &parts[start..parts.len().min(start + run)];
                if self.attempt(&|module| remove(module, chosen)) {
                    parts = list(&self.source.module);
                } else {
                    start += run;
                }
            }
            run = if run == 1 { 0 } else { run.min(parts.len()).div_ceil(2) };
        }
    }

    /// Returns whether the edit was kept. One that breaks the IR fails the goals, so edits need not be careful.
    fn attempt(&mut self, edit: &dyn Fn(&mut Module)) -> bool {
        if self.budget == 0 {
            return false;
        }
        self.budget = self.budget.saturating_sub(self.text.len() + TRIAL_COST);
        let mut candidate = self.source.clone();
        edit(&mut candidate.module);
        let text = candidate.into_text();
        if text == self.text || !self.goals.iter().all(|goal| goal.is_met_by(&text)) {
            return false;
        }
        // Deleting leaves holes in a module's tables, which every later clone would copy.
        Source::read(&text, self.settings).map(|source| (self.source, self.text) = (source, text)).is_ok()
    }
}

fn but_kernel(module: &Module, globals: Vec<Global>, kernel: Option<&str>) -> Vec<Global> {
    let names = text::value_texts(module, globals.iter().map(|&global| global.into()));
    globals.into_iter().zip(names).filter(|(_, name)| Some(&name[1..]) != kernel).map(|(global, _)| global).collect()
}
