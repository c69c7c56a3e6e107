//! The LDS view: the structs that the pass built, then each variable's strategy and the reason for it.

use wavepass_core::inspect::struct_segments;
use wavepass_core::passes::lower_module_lds::{LdsPlan, Lowering, VariablePlan};
use yew::prelude::*;

use super::ViewProps;
use super::struct_card::StructCard;
use crate::names::named;
use crate::selection::use_selection;
use crate::widgets::{Column, table, use_fold, variable_chip};

#[component]
pub fn LdsView(props: &ViewProps) -> Html {
    let selection = use_selection();
    let (struct_fold, variable_fold) = (use_fold(24), use_fold(100));
    let plan = match props.lds_plan() {
        Ok(plan) => plan,
        Err(notice) => return notice,
    };
    let columns = [
        Column::text("Variable"),
        Column::text("Strategy"),
        Column::text("Why"),
        Column::number("Size"),
        Column::number("Align"),
        Column::number("Line"),
    ];
    let rows = variable_fold.shown(&plan.variables).iter().map(|variable| {
        html! {
            <tr class={selection.classes(&variable.name)}>
                <th scope="row">{variable_chip(&selection, &variable.name)}</th>
                <td>{lowering_badge(variable.lowering)}</td>
                <td class="reason">{named(&variable.reason)}</td>
                <td class="number">{variable.size}</td>
                <td class="number">{alignment(variable)}</td>
                <td class="number">{props.line_link(variable.place)}</td>
            </tr>
        }
    });
    let cards = struct_fold.shown(&plan.structs).iter().zip(owners(plan)).map(|(layout, kernels)| {
        html! { <StructCard layout={layout.clone()} segments={struct_segments(plan, layout)} kernels={name_list(&kernels)} /> }
    });
    html! {
        <div class="sheet">
            if !plan.structs.is_empty() {
                <section>
                    <h2>{"Structs"}<small>{"in bytes, each drawn to its own scale"}</small></h2>
                    <div class="cards">{for cards}</div>
                    {struct_fold.button(plan.structs.len(), "structs")}
                </section>
            }
            <section class="variables">
                <h2>{"Variables"}</h2>
                {table("Variables", &columns, rows)}
                {variable_fold.button(plan.variables.len(), "variables")}
            </section>
        </div>
    }
}

/// For each struct, the names of the kernels that allocate it.
fn owners(plan: &LdsPlan) -> Vec<Vec<&str>> {
    let mut owners = vec![Vec::new(); plan.structs.len()];
    for kernel in &plan.kernels {
        for &index in &kernel.structs {
            owners[index].push(kernel.name.as_str());
        }
    }
    owners
}

fn name_list(names: &[&str]) -> String {
    const MOST: usize = 4;
    let list = names.iter().take(MOST).map(|name| format!("@{name}")).collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{list} and {} more", names.len() - MOST) } else { list }
}

fn alignment(variable: &VariablePlan) -> Html {
    html! {
        <>
            if variable.declared_align != variable.align {
                <span class="quiet" title="The pass raised the declared alignment">{variable.declared_align}{" → "}</span>
            }
            {variable.align}
        </>
    }
}

fn lowering_badge(lowering: Lowering) -> Html {
    let (name, meaning) = match lowering {
        Lowering::Module => {
            ("module", "A field of the module struct, at the same address in every kernel that needs it")
        }
        Lowering::Kernel => ("kernel", "A field of one kernel's struct, which functions address directly"),
        Lowering::Table => ("table", "A field of kernels' structs, which functions find through the offset table"),
        Lowering::Direct => ("direct", "Used only by kernels, so it is a field of the struct of each"),
        Lowering::Dynamic => ("dynamic", "Sized at launch, and placed after everything else"),
        Lowering::Untouched => ("untouched", "Left as it was"),
    };
    html! { <span class="badge" title={meaning}>{name}</span> }
}
