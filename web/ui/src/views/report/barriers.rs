//! The IDs of a kernel's named barriers.

use wavepass_core::passes::lower_exec_sync::Barrier;
use yew::prelude::*;

use crate::names::named;
use crate::widgets::{Column, table, use_fold};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub barriers: Vec<Barrier>,
}

#[component]
pub fn BarrierTable(Props { barriers }: &Props) -> Html {
    let fold = use_fold(16);
    let rows = fold.shown(barriers).iter().map(|barrier| {
        html! {
            <tr>
                <th scope="row"><code>{named(format!("@{}", barrier.name))}</code></th>
                <td class="number">{barrier.ids()}</td>
                <td class="quiet">{named(&barrier.reason)}</td>
            </tr>
        }
    });
    html! {
        <>
            {table("Named barriers", &[Column::text("Named barrier"), Column::number("IDs"), Column::text("Why")], rows)}
            {fold.button(barriers.len(), "barriers")}
        </>
    }
}
