//! The Kernel IDs view: each kernel's ID, and the offset table that functions index with it.

use wavepass_core::passes::lower_module_lds::{KernelPlan, LdsPlan};
use yew::prelude::*;

use super::{ViewProps, empty};
use crate::names::named;
use crate::selection::{Selection, use_selection};
use crate::widgets::{Column, Fold, table, use_fold, variable_chip};

#[component]
pub fn KernelIdsView(props: &ViewProps) -> Html {
    let selection = use_selection();
    let (kernel_fold, row_fold, column_fold) = (use_fold(100), use_fold(100), use_fold(24));
    let plan = match props.lds_plan() {
        Ok(plan) => plan,
        Err(notice) => return notice,
    };
    if plan.kernels.is_empty() {
        return empty("This module has no kernels.");
    }
    let mut kernels: Vec<_> = plan.kernels.iter().collect();
    wavepass_core::sort::by_key(&mut kernels, |kernel| (kernel.id.is_none(), kernel.id));
    let numbered = &kernels[..kernels.partition_point(|kernel| kernel.id.is_some())];
    html! {
        <div class="sheet">
            <section>
                <h2>{"Kernel IDs"}</h2>
                <p class="explanation">
                    {"A kernel gets an ID when a function that it reaches has to look an address up. \
                      The function reads the ID with "}
                    <code>{"llvm.amdgcn.lds.kernel.id"}</code>{"."}
                </p>
                {id_table(props, plan, kernel_fold.shown(&kernels))}
                {kernel_fold.button(kernels.len(), "kernels")}
            </section>
            <section>
                <h2>{"Offset table"}</h2>
                if plan.table_columns.is_empty() {
                    <p class="explanation">{"No variable is lowered by table, so there is no offset table."}</p>
                } else {
                    <p class="explanation">
                        <code>{"@llvm.amdgcn.lds.offset.table"}</code>
                        {" has a row for each ID. A cell is the variable's byte offset in that kernel's LDS, \
                          or poison where the kernel does not allocate it."}
                    </p>
                    {offset_table(&selection, plan, row_fold.shown(numbered), &column_fold)}
                    {row_fold.button(numbered.len(), "rows")}
                    {column_fold.button(plan.table_columns.len(), "columns")}
                }
            </section>
        </div>
    }
}

fn id_table(props: &ViewProps, plan: &LdsPlan, kernels: &[&KernelPlan]) -> Html {
    let has_dynamic = plan.kernels.iter().any(|kernel| kernel.dynamic_base.is_some());
    let mut columns = vec![Column::number("ID"), Column::text("Kernel"), Column::number("LDS bytes")];
    columns.extend(has_dynamic.then(|| Column::number("Dynamic LDS at")));
    columns.push(Column::number("Line"));
    let rows = kernels.iter().map(|kernel| {
        html! {
            <tr>
                {kernel_cells(kernel)}
                <td class="number">{kernel.lds_size}</td>
                if has_dynamic {
                    <td class="number">{number_or(kernel.dynamic_base, "–")}</td>
                }
                <td class="number">{props.line_link(kernel.place)}</td>
            </tr>
        }
    });
    table("Kernel IDs", &columns, rows)
}

fn offset_table(selection: &Selection, plan: &LdsPlan, kernels: &[&KernelPlan], fold: &Fold) -> Html {
    let names = || fold.shown(&plan.table_columns).iter().map(|&index| &plan.variables[index].name);
    let mut columns = vec![Column::number("ID"), Column::text("Kernel")];
    columns.extend(names().map(|name| Column::number(variable_chip(selection, name))));
    let rows = kernels.iter().map(|kernel| {
        html! {
            <tr>
                {kernel_cells(kernel)}
                for (index, name) in names().enumerate() {
                    <td class={classes!("number", selection.classes(name))}>
                        {number_or(kernel.table_row.get(index).copied().flatten(), "poison")}
                    </td>
                }
            </tr>
        }
    });
    table("Offset table", &columns, rows)
}

fn kernel_cells(kernel: &KernelPlan) -> Html {
    html! {
        <>
            <td class="number">{number_or(kernel.id.map(u64::from), "none")}</td>
            <th scope="row"><code>{"@"}{named(&kernel.name)}</code></th>
        </>
    }
}

fn number_or(number: Option<u64>, absent: &'static str) -> Html {
    number.map_or_else(|| html! { <span class="quiet">{absent}</span> }, Html::from)
}
