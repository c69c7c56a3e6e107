//! The kernels that a view lists. A long list is folded, and gets a field to find a kernel by name.

use wavepass_core::report::{Kernel, Report};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::names::spellings;
use crate::widgets::{Fold, use_fold};

pub struct KernelList {
    limit: usize,
    fold: Fold,
    filter: UseStateHandle<String>,
}

#[hook]
pub fn use_kernel_list(limit: usize) -> KernelList {
    KernelList { limit, fold: use_fold(limit), filter: use_state(String::new) }
}

impl KernelList {
    /// `draw` is given the kernels to show, each with its index. Those that do not fit come first, so no fold hides one.
    pub fn around(&self, report: &Report, draw: impl FnOnce(&[(usize, &Kernel)]) -> Html) -> Html {
        let is_long = report.kernels.len() > self.limit;
        let wanted = if is_long { self.filter.to_ascii_lowercase() } else { String::new() };
        let matches = |kernel| {
            wanted.is_empty() || spellings(&report.kernel_label(kernel)).to_ascii_lowercase().contains(&wanted)
        };
        let mut kernels: Vec<_> = report.kernels.iter().enumerate().filter(|&(_, kernel)| matches(kernel)).collect();
        wavepass_core::sort::by_key(&mut kernels, |(_, kernel)| {
            kernel.frame.as_ref().is_none_or(|frame| frame.excess == 0)
        });
        let filter = self.filter.clone();
        let oninput = move |event: InputEvent| filter.set(event.target_unchecked_into::<HtmlInputElement>().value());
        html! {
            <>
                if is_long {
                    <p class="finder">
                        <input
                            type="search"
                            aria-label="Find a kernel"
                            placeholder="Find a kernel"
                            value={(*self.filter).clone()}
                            {oninput}
                        />
                        {format!("{} of {} kernels", kernels.len(), report.kernels.len())}
                    </p>
                }
                {draw(self.fold.shown(&kernels))}
                {self.fold.button(kernels.len(), "kernels")}
            </>
        }
    }
}
