//! What the reader has to say about input that it accepts.

use crate::{Diagnostic, Place};

#[derive(Default)]
pub struct Notes {
    diagnostics: Vec<Diagnostic>,
    /// Each form that LLVM 22 lacks, and where the first of them is.
    foreign_forms: Vec<String>,
    first_foreign_place: Option<Place>,
}

impl Notes {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Records a form from another LLVM release that was translated. All of them share one note.
    pub fn other_release(&mut self, place: impl Into<Option<Place>>, what: &str) {
        self.first_foreign_place = self.first_foreign_place.or(place.into());
        if !self.foreign_forms.iter().any(|known| known == what) {
            self.foreign_forms.push(what.to_owned());
        }
    }

    pub fn met_other_release(&self) -> bool {
        !self.foreign_forms.is_empty()
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        if !self.foreign_forms.is_empty() {
            let note =
                Diagnostic::note("this IR is from another LLVM release; the passes and the output follow LLVM 22")
                    .at(self.first_foreign_place)
                    .because(format!("translated to LLVM 22: {}", self.foreign_forms.join("; ")));
            self.diagnostics.push(note);
        }
        self.diagnostics
    }
}
