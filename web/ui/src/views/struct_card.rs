//! One LDS struct: a bar drawn to scale, and under it a table in which even a one-byte field can be read.

use wavepass_core::inspect::Segment;
use wavepass_core::passes::lower_module_lds::{FieldPlan, StructPlan};
use wavepass_core::report::bytes;
use yew::prelude::*;

use crate::names::{named, short};
use crate::selection::{Selection, use_selection};
use crate::widgets::{Bar, Column, table, use_fold, variable_chip};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub layout: StructPlan,
    /// One for each field.
    pub segments: Vec<Segment>,
    /// The kernels that allocate it, as text.
    pub kernels: String,
}

#[component]
pub fn StructCard(Props { layout, segments, kernels }: &Props) -> Html {
    let selection = use_selection();
    let fold = use_fold(16);

    let names = segments.iter().map(|segment| segment.variable.as_deref());
    let padding: u64 = layout.fields.iter().filter(|field| field.variable.is_none()).map(|field| field.size).sum();
    let columns = [Column::text("Field"), Column::number("Offset"), Column::number("Size"), Column::number("Align")];
    let rows = fold.shown(&layout.fields).iter().zip(names).map(|(field, name)| row(&selection, field, name));
    html! {
        <article class="card" aria-label={format!("@{}", short(&layout.name))}>
            <h3>{"@"}{named(&layout.name)}</h3>
            <p class="facts">
                <strong>{bytes(layout.size)}</strong>
                if padding > 0 {
                    {format!(" ({padding} padding)")}
                }
                {format!(" at address {}, align {}", layout.address, layout.align)}
            </p>
            <Bar segments={segments.clone()} />
            {table("Fields", &columns, rows)}
            {fold.button(layout.fields.len(), "fields")}
            if !kernels.is_empty() {
                <p class="facts owners">{"Allocated by "}<code>{named(kernels)}</code></p>
            }
        </article>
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
