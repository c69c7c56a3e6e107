//! The frames that other LDS options would give, and which of them to suggest.

use std::cmp::Reverse;

use super::backend::Build;
use super::frame::Framed;
use super::trials::Trials;
use super::usage::{Usage, name};
use super::wording::{self, bytes, count};
use super::{Cost, LdsOptions, StrategyOutcome, Suggestion};
use crate::passes::lower_module_lds::{LdsPlan, Strategy};

/// `early` is the module before the LDS pass, and `build` and `frames` are what the chosen options made of it.
pub fn alternatives(
    early: &Build,
    usage: &Usage,
    build: &Build,
    frames: &[Option<Framed>],
) -> (Vec<StrategyOutcome>, Vec<Suggestion>) {
    let chosen = LdsOptions::of(&build.options);
    let present = outcome(build, usage, frames);
    let mut trials = Trials::new(early, usage, build, frames);
    // A strategy says only how functions find their variables.
    let strategy_matters = usage.reach.kernels.iter().any(|reach| !reach.indirect.is_empty());
    let with_strategy = |strategy| {
        if strategy_matters && strategy != chosen.strategy {
            trials.run(LdsOptions { strategy, ..chosen })
        } else {
            StrategyOutcome { strategy, ..present.clone() }
        }
    };
    let strategies = Strategy::ALL.map(with_strategy).to_vec();

    let mut candidates: Vec<_> = strategies.iter().map(|outcome| (chosen.super_align, outcome.clone())).collect();
    let realigns = |plan: &LdsPlan| plan.variables.iter().any(|variable| variable.align != variable.declared_align);
    let alignment_matters = chosen.super_align && build.plan.as_ref().map_or(true, realigns);
    if alignment_matters && usage.reach.variables.len() > 1 && frames.iter().any(could_gain) {
        let worth_trying = Strategy::ALL.into_iter().filter(|&other| strategy_matters || other == chosen.strategy);
        candidates
            .extend(worth_trying.map(|strategy| (false, trials.run(LdsOptions { strategy, super_align: false }))));
    }
    (strategies, suggest(usage, chosen, &present, candidates))
}

/// Whether less LDS might let the kernel run, or hold more waves.
pub fn could_gain(framed: &Option<Framed>) -> bool {
    framed.as_ref().is_none_or(|Framed { frame, .. }| {
        frame.excess > 0 || frame.occupancy.as_ref().is_some_and(|occupancy| occupancy.next_step.is_some())
    })
}

fn outcome(build: &Build, usage: &Usage, frames: &[Option<Framed>]) -> StrategyOutcome {
    let cost = |(&kernel, framed): (_, &Option<Framed>)| {
        let frame = &framed.as_ref().filter(|_| build.why_unknown(kernel).is_none())?.frame;
        Some(Cost {
            bytes: frame.min,
            waste: frame.waste,
            table_lookups: frame.table_lookups,
            fits: frame.excess == 0,
            waves: frame.occupancy.as_ref().map(|occupancy| occupancy.waves),
        })
    };
    StrategyOutcome {
        strategy: build.options.lds_strategy,
        refusal: build.plan.as_ref().err().cloned(),
        kernels: usage.kernels.iter().zip(frames).map(cost).collect(),
    }
}

/// How well each kernel does: 0 if it cannot run, and more for each wave.
fn scores(outcome: &StrategyOutcome) -> Vec<u32> {
    let score = |cost: &Option<Cost>| cost.filter(|cost| cost.fits).map_or(0, |cost| cost.waves.unwrap_or(1));
    outcome.kernels.iter().map(score).collect()
}

fn flags_between(from: LdsOptions, to: LdsOptions) -> Vec<String> {
    let strategy = format!("-amdgpu-lower-module-lds-strategy={}", to.strategy.name());
    let super_align = format!("-amdgpu-super-align-lds-globals={}", to.super_align);
    let flags = [(from.strategy != to.strategy, strategy), (from.super_align != to.super_align, super_align)];
    flags.into_iter().filter_map(|(differs, flag)| differs.then_some(flag)).collect()
}

/// Each candidate comes with whether it super-aligns. One is dropped if a simpler one does as well for every kernel.
fn suggest(
    usage: &Usage,
    chosen: LdsOptions,
    present: &StrategyOutcome,
    candidates: Vec<(bool, StrategyOutcome)>,
) -> Vec<Suggestion> {
    let with_options = |(super_align, outcome): (_, StrategyOutcome)| {
        (LdsOptions { strategy: outcome.strategy, super_align }, scores(&outcome), outcome)
    };
    let mut candidates: Vec<_> = candidates.into_iter().map(with_options).collect();
    crate::sort::by_key(&mut candidates, |(options, scores, outcome)| {
        let lookups: usize = outcome.kernels.iter().flatten().map(|cost| cost.table_lookups).sum();
        let running = scores.iter().filter(|&&score| score > 0).count();
        (Reverse(running), Reverse(scores.iter().sum::<u32>()), flags_between(chosen, *options).len(), lookups)
    });
    let before = scores(present);
    let mut best = before.clone();
    let mut suggestions = Vec::new();
    for (options, after, outcome) in candidates {
        if after.iter().zip(&best).all(|(after, best)| after <= best) {
            continue;
        }
        best.iter_mut().zip(&after).for_each(|(best, &after)| *best = after.max(*best));
        let kernels = (0..after.len()).filter(|&kernel| after[kernel] > before[kernel]).collect();
        let effect = effect(usage, (present, &before), (&outcome, &after), options.super_align != chosen.super_align);
        suggestions.push(Suggestion { options, flags: flags_between(chosen, options), kernels, effect });
    }
    suggestions
}

type Scored<'a> = (&'a StrategyOutcome, &'a [u32]);

fn effect(usage: &Usage, (present, before): Scored, (outcome, after): Scored, drops_alignment: bool) -> String {
    let change = |kernel: usize| {
        let name = name(usage.module, usage.kernels[kernel]);
        let size = bytes(outcome.kernels[kernel].map_or(0, |cost| cost.bytes));
        match (before[kernel], after[kernel]) {
            (0, _) => format!("{name} fits in {size}"),
            (_, 0) => format!("{name} no longer fits"),
            (from, to) => format!("{name} goes from {from} to {to} waves per SIMD with {size}"),
        }
    };
    let kernels = 0..before.len();
    let gains = wording::list(kernels.clone().filter(|&kernel| after[kernel] > before[kernel]).map(change));
    let losses = wording::list(kernels.filter(|&kernel| after[kernel] < before[kernel]).map(change));
    let lookups = |outcome: &StrategyOutcome| outcome.kernels.iter().flatten().map(|c| c.table_lookups as u64).sum();
    let added_lookups = u64::saturating_sub(lookups(outcome), lookups(present));
    let prices = [
        (!losses.is_empty(), losses),
        (added_lookups > 0, format!("kernels reach {}", count(added_lookups, "more table lookup"))),
        (drops_alignment, "some wide LDS accesses may be split".to_owned()),
    ];
    match wording::list(prices.into_iter().filter_map(|(applies, price)| applies.then_some(price))) {
        prices if prices.is_empty() => gains,
        prices => format!("{gains}, but {prices}"),
    }
}
