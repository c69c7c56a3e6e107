//! A labelled table that scrolls sideways when the screen is too narrow for it.

use yew::prelude::*;

use super::{ARROW_GROUP, follow_arrows};

pub struct Column {
    heading: Html,
    class: Option<&'static str>,
}

impl Column {
    pub fn text(heading: impl Into<Html>) -> Self {
        Self { heading: heading.into(), class: None }
    }

    pub fn number(heading: impl Into<Html>) -> Self {
        Self { heading: heading.into(), class: Some("number") }
    }
}

pub fn table(label: &'static str, columns: &[Column], rows: impl Iterator<Item = Html>) -> Html {
    html! {
        <div class={classes!("table-frame", ARROW_GROUP)} tabindex="0" onkeydown={follow_arrows}>
            <table aria-label={label}>
                <thead>
                    <tr>
                        for column in columns {
                            <th scope="col" class={column.class}>{column.heading.clone()}</th>
                        }
                    </tr>
                </thead>
                <tbody>{for rows}</tbody>
            </table>
        </div>
    }
}
