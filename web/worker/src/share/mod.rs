//! The work behind the Share dialog: a shorter link, and the run as text and as pictures.

mod svg;

use serde::{Deserialize, Serialize};
use wavepass_core::export::{self, Export};
use wavepass_core::link::Link;
use wavepass_core::shrink::{Cuts, Subject, subjects, survey};
use wavepass_core::{Diagnostic, Request};

pub use svg::Diagram;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    /// As [`Link::to_text`] gives it.
    pub state: String,
    /// The page's address, without a query or a fragment.
    pub base: String,
    pub want: Want,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Want {
    Link(Cuts),
    Markdown,
    Command,
    LitTest,
    Embed,
    Input,
    Output,
    Diagram(Diagram),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Product {
    Link(Shared),
    Text(Export),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Shared {
    /// The state after the cuts, for the jobs that follow.
    pub state: String,
    /// `None` if it is too much for a link, which a note then says.
    pub fragment: Option<String>,
    pub notes: Vec<Diagnostic>,
    /// What the input can be shrunk to. Listed only if nothing was cut.
    pub subjects: Vec<Subject>,
    /// Each with its title.
    pub diagrams: Vec<(Diagram, String)>,
}

impl Job {
    pub fn run(self) -> Result<Product, Diagnostic> {
        let mut link = Link::from_text(&self.state)?;
        let plain = |text| Export { text, notes: Vec::new() };
        let url = |query: &str| link.fragment().map(|fragment| format!("{}{query}#{fragment}", self.base));
        Ok(Product::Text(match self.want {
            Want::Link(cuts) => {
                let mut notes = cuts.apply(&mut link)?;
                let fragment = link.fragment().map_err(|error| notes.push(error)).ok();
                let outcome = survey(&link.setup);
                let subjects = if cuts == Cuts::default() { subjects(&link.setup, &outcome) } else { Vec::new() };
                let diagrams = svg::Gallery::of(&link.setup, outcome).list();
                return Ok(Product::Link(Shared { state: link.to_text(), fragment, notes, subjects, diagrams }));
            }
            Want::Markdown => export::markdown(&link, url("").ok().as_deref()),
            Want::Command => export::opt_command(&link.setup),
            Want::LitTest => export::lit_test(&link.setup)?,
            Want::Embed => {
                let address = svg::escape(&url("?embed")?);
                plain(format!(
                    r#"<iframe src="{address}" title="Wavepass" width="100%" height="480" loading="lazy"></iframe>"#
                ))
            }
            Want::Input => plain(link.setup.source),
            Want::Output => {
                let outcome = wavepass_core::run(&Request { report: None, ..link.setup.into_request() });
                let error = outcome.first_error().cloned();
                error.map_or(Ok(plain(outcome.after.unwrap_or_default())), Err)?
            }
            Want::Diagram(diagram) => {
                let drawn = svg::Gallery::of(&link.setup, survey(&link.setup)).draw(diagram, link.look.variable);
                plain(drawn.ok_or_else(|| Diagnostic::error("the run has no such diagram"))?)
            }
        }))
    }
}
