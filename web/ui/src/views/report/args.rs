//! The Args view: each kernel's kernarg segment as a ruler, with its explicit and hidden arguments.

use wavepass_core::inspect::{Role, Segment, argument_segments};
use wavepass_core::report::{Argument, Kernel, Report, bytes, count};
use yew::prelude::*;

use super::ViewProps;
use super::kernel_list::use_kernel_list;
use crate::app::SharedAnswer;
use crate::names::short;
use crate::widgets::{Bar, Column, table, use_fold};

#[component]
pub fn ArgsView(props: &ViewProps) -> Html {
    let list = use_kernel_list(8);
    let report = match props.report_with_kernels() {
        Ok(report) => report,
        Err(notice) => return notice,
    };
    let cards = |kernels: &[(usize, &Kernel)]| {
        html! {
            <div class="stack">{for kernels.iter().map(|&(index, kernel)| card(props, report, index, kernel))}</div>
        }
    };
    let version = report.code_object_version.map(|version| format!(", code object v{version}")).unwrap_or_default();
    html! {
        <div class="sheet">
            <section>
                <h2>{"Kernarg segments"}<small>{format!("for {}{version}", report.triple)}</small></h2>
                {list.around(report, cards)}
            </section>
        </div>
    }
}

fn card(props: &ViewProps, report: &Report, index: usize, kernel: &Kernel) -> Html {
    let summary = html! {
        if kernel.is_shader {
            {"A shader has no kernarg segment"}
        } else {
            <strong>{bytes(kernel.kernarg_size)}</strong>{format!(", aligned to {}", kernel.kernarg_align)}
        }
    };
    html! {
        <article class="card kernel" aria-label={short(&report.kernel_label(kernel))}>
            {props.kernel_head(report, kernel, summary)}
            if kernel.kernarg_size > 0 {
                <Ruler answer={props.answer.clone()} kernel={index} />
            }
        </article>
    }
}

#[derive(PartialEq, Properties)]
struct RulerProps {
    answer: SharedAnswer,
    kernel: usize,
}

#[component]
fn Ruler(props: &RulerProps) -> Html {
    let fold = use_fold(16);
    let show_hidden = use_state(|| false);
    let Some(report) = &props.answer.outcome.report else { return Html::default() };
    let kernel = &report.kernels[props.kernel];
    let (explicit, hidden) = kernel.args.split_at(kernel.args.partition_point(|arg| !arg.hidden));
    let explicit_end = kernel.hidden_args_offset.unwrap_or(kernel.kernarg_size);
    let toggle = {
        let show_hidden = show_hidden.clone();
        move |_| show_hidden.set(!*show_hidden)
    };
    html! {
        <>
            if explicit_end < kernel.kernarg_size {
                <Bar class="parts" segments={parts(explicit_end, kernel.kernarg_size)} />
            }
            if !explicit.is_empty() {
                <Bar class="explicit" segments={argument_segments(explicit, 0, explicit_end)} />
                {argument_table("Explicit arguments", fold.shown(explicit))}
                {fold.button(explicit.len(), "arguments")}
            }
            if !hidden.is_empty() {
                <button class="disclose" aria-expanded={show_hidden.to_string()} onclick={toggle}>
                    {count(hidden.len() as u64, "hidden argument")}
                </button>
                if *show_hidden {
                    <Bar segments={argument_segments(hidden, explicit_end, kernel.kernarg_size)} />
                    {argument_table("Hidden arguments", hidden)}
                }
            }
        </>
    }
}

/// The explicit arguments as one segment, and the hidden ones as another.
fn parts(boundary: u64, end: u64) -> Vec<Segment> {
    let explicit = (boundary > 0).then(|| Segment::new(Role::Argument, "explicit", 0, boundary));
    explicit.into_iter().chain([Segment::new(Role::Plain, "hidden", boundary, end - boundary)]).collect()
}

fn argument_table(label: &'static str, args: &[Argument]) -> Html {
    let explicit = args.iter().any(|arg| !arg.hidden);
    let mut columns = vec![Column::text("Argument")];
    columns.extend(["Offset", "Hex", "Size", "Align"].map(Column::number));
    columns.extend(["Type", "Kind"].map(Column::text).into_iter().filter(|_| explicit));
    let rows = args.iter().enumerate().map(|(index, arg)| {
        html! {
            <tr>
                <th scope="row"><code>{arg.label(index)}</code></th>
                <td class="number">{arg.offset}</td>
                <td class="number quiet">{format!("{:#x}", arg.offset)}</td>
                <td class="number">{arg.size}</td>
                <td class="number">{arg.align}</td>
                if explicit {
                    <td class="type"><code>{arg.type_label()}</code></td>
                    <td class="quiet">{&arg.value_kind}</td>
                }
            </tr>
        }
    });
    table(label, &columns, rows)
}
