//! The Pinned view: the current run beside one that was pinned earlier.

use wavepass_core::inspect::{KernelChange, KernelFigures, SettingChange};
use wavepass_core::report::grouped;
use wavepass_worker::pinned::Comparison;
use yew::prelude::*;

use super::ViewProps;
use super::changes::{Changes, Since};
use crate::names::named;
use crate::page::use_page;
use crate::widgets::{Column, table, use_fold};

#[component]
pub fn PinnedView(props: &ViewProps) -> Html {
    let (page, fold) = (use_page(), use_fold(12));
    let pin = page.on_press(|link| link.pinned = Some(link.setup.clone()));
    if !page.has_pin {
        return html! {
            <div class="empty">
                <p>{"Pin this run. Then change the processor, the strategy, the manager or the IR, and see what differs."}</p>
                <button class="more" onclick={pin}>{"Pin this run"}</button>
            </div>
        };
    }
    let Some(comparison) = &props.answer.pinned else { return props.awaited() };
    let swap = page.on_press(|link| {
        if let Some(pinned) = &mut link.pinned {
            std::mem::swap(pinned, &mut link.setup);
        }
    });
    let columns = [Column::text("Kernel")]
        .into_iter()
        .chain(["Pinned LDS", "Current LDS", "Change", "Waves", "Kernarg"].map(Column::number));
    html! {
        <>
            <div class="view-head">
                <p>{summary(comparison)}</p>
                <button onclick={pin} title="Pin the current run in place of the pinned one">{"Pin again"}</button>
                <button onclick={swap} title="Make the pinned run the current one, and pin this">{"Swap"}</button>
                <button onclick={page.on_press(|link| link.pinned = None)}>{"Unpin"}</button>
            </div>
            <div class="sheet pinned">
                if !comparison.settings.is_empty() {
                    {table("Settings that differ", &["Setting", "Pinned", "Current"].map(Column::text), comparison.settings.iter().map(setting))}
                }
                if !comparison.kernels.is_empty() {
                    <section>
                        {table("Bytes gained or lost", &columns.collect::<Vec<_>>(), fold.shown(&comparison.kernels).iter().map(kernel))}
                        {fold.button(comparison.kernels.len(), "kernels")}
                    </section>
                }
                {match &comparison.outputs {
                    Err(error) => html! { <p class="explanation">{"The pinned run has no output: "}{&error.message}</p> },
                    Ok(outputs) if outputs.hunks.is_empty() => html! { <p class="explanation">{"Both runs print the same IR."}</p> },
                    Ok(_) => html! { <h2>{"From the pinned output to the current one"}</h2> },
                }}
            </div>
            if comparison.outputs.as_ref().is_ok_and(|outputs| !outputs.hunks.is_empty()) {
                <div class="pinned-diff"><Changes since={Since::Pin} answer={props.answer.clone()} /></div>
            }
        </>
    }
}

fn summary(comparison: &Comparison) -> &'static str {
    match (comparison.input_differs, comparison.settings.is_empty()) {
        (false, true) => "Pinned. Now change a setting or the IR.",
        (false, false) => "The same input, with other settings.",
        (true, true) => "Another input, with the same settings.",
        (true, false) => "Another input, with other settings.",
    }
}

fn setting(change: &SettingChange) -> Html {
    let value = |text: &str| match text {
        "" => html! { <td class="quiet">{"none"}</td> },
        _ => html! { <td><code>{text}</code></td> },
    };
    html! { <tr><th scope="row"><code>{&change.name}</code></th>{value(&change.pinned)}{value(&change.current)}</tr> }
}

fn kernel(change: &KernelChange) -> Html {
    let size = |side: Option<KernelFigures>| match side {
        None => "absent".into(),
        Some(KernelFigures { lds: None, .. }) => "unknown".into(),
        Some(KernelFigures { lds: Some(size), fits, .. }) => grouped(size) + if fits { "" } else { " (too big)" },
    };
    let (class, growth) = match change.growth() {
        None => (None, "–".into()),
        Some(0) => (None, "0".into()),
        Some(gain @ 1..) => (Some("gained"), format!("+{}", grouped(gain as u64))),
        Some(loss) => (Some("lost"), format!("−{}", grouped(-loss as u64))),
    };
    let step = |figure: fn(KernelFigures) -> Option<u64>| {
        let [from, to] = [change.pinned, change.current].map(|side| side.and_then(figure).map_or("–".into(), grouped));
        if from == to { to } else { format!("{from} → {to}") }
    };
    html! {
        <tr>
            <th scope="row"><code>{named(format!("@{}", change.name))}</code></th>
            <td class="number">{size(change.pinned)}</td>
            <td class="number">{size(change.current)}</td>
            <td class={classes!("number", class)}>{growth}</td>
            <td class="number">{step(|figures| figures.waves.map(u64::from))}</td>
            <td class="number">{step(|figures| Some(figures.kernarg))}</td>
        </tr>
    }
}
