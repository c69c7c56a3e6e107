//! The goals, and how the measured ratios stand against them.

#[derive(PartialEq)]
pub struct Goal {
    title: &'static str,
    bound: f64,
    is_ceiling: bool,
}

const fn at_least(bound: f64, title: &'static str) -> Goal {
    Goal { title, bound, is_ceiling: false }
}

const fn at_most(bound: f64, title: &'static str) -> Goal {
    Goal { title, bound, is_ceiling: true }
}

pub const SMALL_BYTES: u64 = 100_000;
pub const LARGE_BYTES: u64 = 5_000_000;

pub const SMALL_SPEED: Goal = at_least(10.0, "Command's speed over opt-22's, under 100 kB");
pub const LARGE_SPEED: Goal = at_least(5.0, "Command's speed over opt-22's, over 5 MB");
pub const LARGE_MEMORY: Goal = at_most(0.5, "Command's peak memory over opt-22's, over 5 MB");
pub const WASM_SPEED: Goal = at_least(2.0, "npm package's speed over opt-22's, over 5 MB");
pub const REPORT_SPEED: Goal = at_least(50.0, "Report's speed over llc-22 -O2's, 1 MB");
pub const TIME_GROWTH: Goal = at_most(12.0, "Time for ten times the input");
pub const MEMORY_GROWTH: Goal = at_most(12.0, "Memory for ten times the input");

const ALL: [&Goal; 7] =
    [&SMALL_SPEED, &LARGE_SPEED, &LARGE_MEMORY, &WASM_SPEED, &REPORT_SPEED, &TIME_GROWTH, &MEMORY_GROWTH];

impl Goal {
    fn is_met(&self, ratio: f64) -> bool {
        if self.is_ceiling { ratio <= self.bound } else { ratio >= self.bound }
    }
}

#[derive(Default)]
pub struct Scores {
    ratios: Vec<(&'static Goal, f64, String)>,
    /// The cases whose result is not LLVM's.
    pub differences: Vec<String>,
}

impl Scores {
    /// Records a ratio, and spells it for the case's row. A `!` marks one that misses its goal.
    pub fn judge(&mut self, goal: Option<&'static Goal>, ratio: f64, case: &str) -> String {
        self.ratios.extend(goal.map(|goal| (goal, ratio, case.to_owned())));
        format!("{ratio:8.2}x{}", if goal.is_some_and(|goal| !goal.is_met(ratio)) { '!' } else { ' ' })
    }

    /// Prints a Markdown table, as docs/speed.md holds it.
    pub fn print_summary(&self) {
        println!("\n| Measure | Goal | Met | Median | Worst | Worst case |\n| --- | --- | --- | --- | --- | --- |");
        for goal in ALL {
            let mut ratios: Vec<_> = self.ratios.iter().filter(|entry| entry.0 == goal).collect();
            ratios.sort_by(|left, right| left.1.total_cmp(&right.1));
            let Some((_, worst, case)) = (if goal.is_ceiling { ratios.last() } else { ratios.first() }) else {
                continue;
            };
            let (title, bound, relation) = (goal.title, goal.bound, if goal.is_ceiling { "≤" } else { "≥" });
            let (count, met) = (ratios.len(), ratios.iter().filter(|entry| goal.is_met(entry.1)).count());
            let median = ratios[count / 2].1;
            println!("| {title} | {relation} {bound} | {met} of {count} | {median:.2} | {worst:.2} | {case} |");
        }
        self.differences.iter().for_each(|case| println!("\nerror: the result is not LLVM's: {case}"));
    }
}
