//! One LDS struct: a bar drawn to scale, and under it a table in which even a one-byte field can be read.

use wavepass_core::passes::lower_module_lds::{FieldPlan, StructPlan};
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::selection::{Selection, use_selection};
use crate::widgets::{Column, table, use_fold, variable_chip};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub layout: StructPlan,
    /// The variable in each field, or `None` for padding.
    pub names: Vec<Option<String>>,
    /// The kernels that allocate it, as text.
    pub kernels: String,
}

#[component]
pub fn StructCard(Props { layout, names, kernels }: &Props) -> Html {
    let selection = use_selection();
    let fold = use_fold(16);
    let bar = use_node_ref();
    // Set through the DOM, as the content security policy forbids `style` attributes.
    use_effect_with((bar.clone(), grid_columns(&layout.fields)), |(bar, columns)| {
        if let Some(bar) = bar.cast::<HtmlElement>() {
            bar.style().set_property("grid-template-columns", columns).ok();
        }
    });

    let names = || names.iter().map(Option::as_deref);
    let padding: u64 = layout.fields.iter().filter(|field| field.variable.is_none()).map(|field| field.size).sum();
    let columns = [Column::text("Field"), Column::number("Offset"), Column::number("Size"), Column::number("Align")];
    let rows = fold.shown(&layout.fields).iter().zip(names()).map(|(field, name)| row(&selection, field, name));
    html! {
        <article class="card" aria-label={format!("@{}", layout.name)}>
            <h3>{"@"}{&layout.name}</h3>
            <p class="facts">
                <strong>{bytes(layout.size)}</strong>
                if padding > 0 {
                    {format!(" ({padding} padding)")}
                }
                {format!(" at address {}, align {}", layout.address, layout.align)}
            </p>
            // The table says the same, and is what the keyboard and screen readers use.
            <div class="bar" ref={bar} aria-hidden="true">
                {for layout.fields.iter().zip(names()).map(|(field, name)| segment(&selection, field, name))}
            </div>
            {table("Fields", &columns, rows)}
            {fold.button(layout.fields.len(), "fields")}
            if !kernels.is_empty() {
                <p class="facts owners">{"Allocated by "}<code>{kernels}</code></p>
            }
        </article>
    }
}

/// Widths in proportion to size. A tiny field keeps a sliver, but slivers never take over the bar.
fn grid_columns(fields: &[FieldPlan]) -> String {
    let column = |field: &FieldPlan| format!("minmax(min(3px, 10% / {}), {}fr)", fields.len(), field.size);
    fields.iter().map(column).collect::<Vec<_>>().join(" ")
}

fn segment(selection: &Selection, field: &FieldPlan, name: Option<&str>) -> Html {
    let label = name.map_or("padding".into(), |name| format!("@{name}"));
    html! {
        <div
            class={classes!("segment", name.map_or(classes!("padding"), |name| selection.classes(name)))}
            title={format!("{label}: {} at offset {}", bytes(field.size), field.offset)}
            onclick={name.map(|name| selection.toggle(name))}
        >
            <span class="fill"><span>{label}</span></span>
            <span class="tick">{field.offset}</span>
        </div>
    }
}

fn row(selection: &Selection, field: &FieldPlan, name: Option<&str>) -> Html {
    html! {
        <tr class={name.map(|name| selection.classes(name))}>
            <th scope="row">
                if let Some(name) = name {
                    {variable_chip(selection, name)}
                } else {
                    <span class="chip padding">{"padding"}</span>
                }
            </th>
            <td class="number">{field.offset}</td>
            <td class="number">{field.size}</td>
            <td class="number">{name.map(|_| field.align)}</td>
        </tr>
    }
}

fn bytes(count: u64) -> String {
    format!("{count} {}", if count == 1 { "byte" } else { "bytes" })
}
