//! Where -O2 put each alloca, and why.

use wavepass_core::passes::promote_alloca::{AllocaPlan, Home};
use wavepass_core::report::grouped;
use yew::prelude::*;

use super::ViewProps;
use crate::names::named;
use crate::widgets::{Column, Fold, table};

pub fn allocas(props: &ViewProps, plans: &[AllocaPlan], fold: &Fold) -> Html {
    let columns = [
        Column::text("Alloca"),
        Column::number("Line"),
        Column::number("Size"),
        Column::text("Home"),
        Column::text("Why"),
    ];
    let rows = fold.shown(plans).iter().map(|plan| {
        let home = match plan.home {
            Home::Vector { .. } => "vector",
            Home::Lds(_) => "LDS",
            Home::Scratch => "scratch",
        };
        html! {
            <tr>
                <th scope="row">
                    <code>{format!("%{}", plan.name)}<span class="quiet">{named(format!(" in @{}", plan.function))}</span></code>
                </th>
                <td class="number">{props.line_link(plan.place)}</td>
                <td class="number">{plan.size.map_or("…".to_owned(), grouped)}</td>
                <td><span class="badge">{home}</span></td>
                <td class="reason">{named(&plan.reason)}</td>
            </tr>
        }
    });
    html! {
        if !plans.is_empty() {
            <section class="ranges stacked">
                <h2>{"Allocas"}<small>{"in bytes for one work-item"}</small></h2>
                {table("Allocas", &columns, rows)}
                {fold.button(plans.len(), "allocas")}
            </section>
        }
    }
}
