//! The Strategies view: what each kernel would cost under each of the four strategies.

use wavepass_core::report::{Cost, Kernel, Report, StrategyOutcome, bytes, count, grouped};
use yew::prelude::*;

use super::ViewProps;
use super::kernel_list::use_kernel_list;
use crate::names::named;
use crate::widgets::{Column, table};

#[component]
pub fn StrategiesView(props: &ViewProps) -> Html {
    let list = use_kernel_list(24);
    let report = match props.report_with_kernels() {
        Ok(report) if report.strategies.is_empty() => return props.awaited(),
        Ok(report) => report,
        Err(notice) => return notice,
    };
    let heading = |outcome: &StrategyOutcome| {
        Column::text(html! {
            <>
                <strong>{outcome.strategy.name()}</strong>
                if is_chosen(report, outcome) {
                    <small>{" in use"}</small>
                }
            </>
        })
    };
    let columns: Vec<_> = [Column::text("Kernel")].into_iter().chain(report.strategies.iter().map(heading)).collect();
    let rows = |kernels: &[(usize, &Kernel)]| {
        table("Strategies", &columns, kernels.iter().map(|&(index, kernel)| row(report, index, kernel)))
    };
    html! {
        <div class="sheet">
            <section class="strategies">
                <h2>{"The four strategies"}</h2>
                <p class="explanation">
                    {"A strategy says how a function finds its variables. Waste is padding, and variables that the \
                      kernel never touches. A lookup is a place in the code that loads an address from a table."}
                </p>
                {list.around(report, rows)}
            </section>
            for outcome in &report.strategies {
                if let Some(refusal) = &outcome.refusal {
                    <p class="explanation refusal">
                        <strong>{outcome.strategy.name()}</strong>{" is refused: "}{named(refusal)}
                    </p>
                }
            }
        </div>
    }
}

fn is_chosen(report: &Report, outcome: &StrategyOutcome) -> bool {
    outcome.strategy == report.lds_options.strategy
}

fn row(report: &Report, index: usize, kernel: &Kernel) -> Html {
    let largest = report.strategies.iter().filter_map(|outcome| Some(outcome.kernels[index]?.bytes)).max().unwrap_or(0);
    html! {
        <tr>
            <th scope="row"><code>{named(report.kernel_label(kernel))}</code></th>
            for outcome in &report.strategies {
                <td class={is_chosen(report, outcome).then_some("chosen")}>
                    if let Some(cost) = &outcome.kernels[index] {
                        {cell(cost, largest)}
                    } else {
                        <span class="quiet">{if outcome.refusal.is_some() { "refused" } else { "unknown" }}</span>
                    }
                </td>
            }
        </tr>
    }
}

/// The bars of one row share a scale.
fn cell(cost: &Cost, largest: u64) -> Html {
    let width = |size: u64| format!("{:.2}%", 100.0 * size as f64 / largest.max(1) as f64);
    let used = cost.bytes.saturating_sub(cost.waste);
    html! {
        <>
            <strong>{bytes(cost.bytes)}</strong>
            <svg class="cost" aria-hidden="true">
                <rect width={width(used)} height="100%" />
                <rect class="waste" x={width(used)} width={width(cost.waste)} height="100%" />
            </svg>
            <span class={(cost.waste > 0).then_some("costly")}>{format!("{} wasted", grouped(cost.waste))}</span>
            <span class={(cost.table_lookups > 0).then_some("costly")}>{count(cost.table_lookups as u64, "lookup")}</span>
            if !cost.fits {
                <span class="too-big">{"does not fit"}</span>
            }
            if let Some(waves) = cost.waves {
                <span>{count(waves.into(), "wave")}</span>
            }
        </>
    }
}
