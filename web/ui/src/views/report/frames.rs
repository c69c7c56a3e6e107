//! The Frames view: each kernel's LDS against the processor's limit, and what follows from its size.

use wavepass_core::report::{Frame, Kernel, Occupancy, OccupancyLimit, Report, bytes, count, grouped};
use yew::prelude::*;

use super::ViewProps;
use super::allocas::allocas;
use super::barriers::BarrierTable;
use super::byte_map::ByteMap;
use super::kernel_list::use_kernel_list;
use crate::names::{named, short};
use crate::widgets::use_fold;

#[component]
pub fn FramesView(props: &ViewProps) -> Html {
    let list = use_kernel_list(8);
    let alloca_fold = use_fold(24);
    let report = match props.report_with_kernels() {
        Ok(report) => report,
        Err(notice) => return notice,
    };
    let cards = |kernels: &[(usize, &Kernel)]| {
        html! {
            <div class="stack">{for kernels.iter().map(|&(index, kernel)| card(props, report, index, kernel))}</div>
        }
    };
    html! {
        <div class="sheet">
            <section>
                <h2>{"LDS of each kernel"}<small>{format!("as llc -{:?} lays it out", report.opt_level)}</small></h2>
                if report.kernels.iter().any(|kernel| kernel.overrides_mcpu) {
                    <p class="explanation">
                        {"A kernel's own "}<code>{"target-cpu"}</code>{" attribute wins over the processor picker."}
                    </p>
                }
                {list.around(report, cards)}
            </section>
            {allocas(props, &report.allocas, &alloca_fold)}
            <p class="explanation">
                {"Occupancy counts static LDS and work-group size. Registers are not modelled."}
            </p>
        </div>
    }
}

fn card(props: &ViewProps, report: &Report, index: usize, kernel: &Kernel) -> Html {
    let summary = html! {
        <>
            if let Some(frame) = &kernel.frame {
                <strong>{grouped(frame.min)}</strong>{" of "}
            }
            {format!("{} on {} ", bytes(kernel.processor.lds_limit), kernel.processor.name)}
            {verdict(kernel.frame.as_ref())}
        </>
    };
    html! {
        <article class="card kernel" aria-label={short(&report.kernel_label(kernel))}>
            {props.kernel_head(report, kernel, summary)}
            if let Some(frame) = &kernel.frame {
                <ByteMap answer={props.answer.clone()} kernel={index} />
                {figures(kernel, frame)}
            }
            if let Some(why) = &kernel.lds_unknown {
                <p class="facts">{named(format!("Its size is unknown, because {why}."))}</p>
            }
            if !kernel.barriers.is_empty() {
                <BarrierTable barriers={kernel.barriers.clone()} />
            }
        </article>
    }
}

fn verdict(frame: Option<&Frame>) -> Html {
    match frame.map(|frame| frame.excess) {
        None => html! { <span class="verdict">{"unknown"}</span> },
        Some(0) => html! { <span class="verdict good">{"fits"}</span> },
        Some(excess) => html! { <span class="verdict bad">{format!("{} over", bytes(excess))}</span> },
    }
}

fn figures(kernel: &Kernel, frame: &Frame) -> Html {
    let dynamic = frame.dynamic_base.map_or("no dynamic LDS".into(), |base| format!("dynamic from {}", grouped(base)));
    let granule = format!("of {}", bytes(kernel.processor.lds_granule));
    let spare = frame.occupancy.as_ref().map(|now| format!("{} at this occupancy", grouped(now.spare_bytes)));
    html! {
        <dl class="figures">
            {figure("Frame [min, max]", format!("[{}, {}]", frame.min, frame.max), dynamic)}
            {figure("Left for a launch", bytes(frame.launch_room), spare.unwrap_or_default())}
            {figure("Allocation", count(frame.blocks, "block"), granule)}
            if let Some(occupancy) = &frame.occupancy {
                {figure("Occupancy of a SIMD", waves(kernel, occupancy), next_step(occupancy))}
            }
        </dl>
    }
}

fn figure(term: &'static str, value: String, detail: String) -> Html {
    html! { <div><dt>{term}</dt><dd><strong>{value}</strong>{" "}{detail}</dd></div> }
}

fn waves(kernel: &Kernel, occupancy: &Occupancy) -> String {
    format!("{} of {} waves", occupancy.waves, kernel.processor.max_waves_per_simd)
}

fn next_step(occupancy: &Occupancy) -> String {
    let step = match (occupancy.next_step, occupancy.limited_by) {
        (Some(step), _) => format!("save {} to reach {}", bytes(step.bytes_to_save), step.waves),
        (None, OccupancyLimit::WorkGroupSize) => "held by the work-group size".to_owned(),
        (None, OccupancyLimit::WavesAttribute) => "held by amdgpu-waves-per-eu".to_owned(),
        (None, OccupancyLimit::Processor | OccupancyLimit::Lds) => "the maximum".to_owned(),
    };
    if occupancy.least_waves < occupancy.waves {
        format!("{step}; {} at worst group size", occupancy.least_waves)
    } else {
        step
    }
}
