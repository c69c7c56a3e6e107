//! `wavepass link`

use std::process::ExitCode;

use wavepass_core::export::{self, Export};
use wavepass_core::link::{Link, Setup, VIEWS};
use wavepass_core::pipeline::Pipeline;
use wavepass_core::report::grouped;
use wavepass_core::shrink::{Cuts, SHORT_LINK, Subject, subjects, survey};
use wavepass_core::{Arguments, Diagnostic, OwnFlag, Settings, source_text};

use crate::{io, show};

const HELP: &str = "\
Prints a link that opens the IR in the playground, or prints what a link holds.

Usage: wavepass link [FLAGS] [FILE|-]
       wavepass link --decode URL

Flags (one dash or two):
  --base URL          Where the playground is served; http://localhost:8000/ by default
  -O0, -O2            llc's optimisation level for the frames; -O2 by default
  --view NAME         The view that the link opens, such as frames, lds, calls or diff
  --drop-comments     Leave out the comments
  --drop-debug-info   Leave out the debug info
  --kernel NAME       Leave out all that this kernel's frame does not need
  --finding TEXT      Leave out all that the first finding whose message holds this text does not need
  --as markdown|lit   Print a review comment that holds the link, or a lit test, in place of the link
  --decode URL        Print the link's opt command, as a comment, and its IR; - reads the link from standard input

The target and pass options are those of `wavepass opt`. With no passes, the link runs amdgpu-lower-module-lds.
";

/// The address that `./dev serve` prints.
const DEFAULT_BASE: &str = "http://localhost:8000/";

pub fn run(arguments: &[String]) -> Result<ExitCode, Diagnostic> {
    let switches = ["O0", "O2", "drop-comments", "drop-debug-info", "h", "help"].map(OwnFlag::switch);
    let valued = ["base", "view", "kernel", "finding", "as", "decode"].map(|name| OwnFlag { name, takes_value: true });
    let arguments = Arguments::parse(arguments, &[switches, valued].concat())?;
    let level = arguments.level();
    let Arguments { settings, own, files } = arguments;
    let is_alone = own.len() == 1 && files.is_empty() && settings == Settings::default();
    let (mut link, mut cuts, mut base) =
        (Link::new(Setup { level, ..Setup::new("") }), Cuts::default(), DEFAULT_BASE.to_owned());
    let (mut form, mut finding) = (String::new(), None);
    for (name, value) in own {
        match name {
            "O0" | "O2" => {}
            "drop-comments" => cuts.comments = true,
            "drop-debug-info" => cuts.debug_info = true,
            "base" => base = value,
            "view" if VIEWS.contains(&value.as_str()) => link.look.view = Some(value),
            "view" => {
                return Err(Diagnostic::error(format!("unknown view '{value}'"))
                    .remedy(format!("the views are: {}", VIEWS.join(", "))));
            }
            "kernel" => cuts.subject = Some(Subject::Kernel(value.strip_prefix('@').unwrap_or(&value).into())),
            "finding" => finding = Some(value),
            "as" if ["markdown", "lit"].contains(&value.as_str()) => form = value,
            "as" => {
                return Err(
                    Diagnostic::error(format!("unknown form '{value}'")).remedy("write --as markdown or --as lit")
                );
            }
            "decode" if is_alone => return decode(&value),
            "decode" => return Err(Diagnostic::error("--decode takes a link, and no other flag or file")),
            _ => return show(HELP),
        }
    }
    link.setup.settings = for_page(settings, link.setup.settings)?;
    let request = io::read_request(&files, Settings::default())?;
    link.setup.source = source_text(&request.source)?;
    if let Some(words) = finding {
        if cuts.subject.is_some() {
            return Err(Diagnostic::error("--kernel and --finding cannot be given together"));
        }
        cuts.subject = Some(finding_with(&words, &link.setup)?);
    }
    let source = link.setup.source.clone();
    let report = |messages: &[Diagnostic]| io::report(messages, request.name(), source.as_bytes());
    let made = cuts.apply(&mut link).and_then(|notes| {
        report(&notes);
        // The base may itself be a link.
        let url = link.fragment().map(|fragment| format!("{}#{fragment}", base.split('#').next().unwrap_or_default()));
        match form.as_str() {
            // After a cut, a place is not one in the file.
            "lit" => export::lit_test(&link.setup)
                .map_err(|error| if link.setup.source == source { error } else { error.at(None) }),
            "markdown" => Ok(export::markdown(&link, Some(&url?))),
            _ => url.map(|url| Export { notes: Vec::from_iter(length_note(&url, &cuts)), text: url + "\n" }),
        }
    });
    match made {
        Ok(Export { text, notes }) => {
            report(&notes);
            show(&text)
        }
        Err(error) => {
            report(&[error]);
            Ok(ExitCode::FAILURE)
        }
    }
}

fn finding_with(words: &str, setup: &Setup) -> Result<Subject, Diagnostic> {
    let has_words = |subject: &Subject| matches!(subject, Subject::Finding { message, .. } if message.contains(words));
    subjects(setup, &survey(setup)).into_iter().find(has_words).ok_or_else(|| {
        Diagnostic::error(format!("no finding has '{words}' in its message"))
            .remedy("`wavepass report` and `wavepass opt` print the findings; input that they cannot read has none")
    })
}

fn length_note(url: &str, cuts: &Cuts) -> Option<Diagnostic> {
    let (length, limit) = (grouped(url.len() as u64), grouped(SHORT_LINK as u64));
    let remedy = cuts.subject.is_none().then(|| "try --drop-comments, --drop-debug-info or --kernel NAME".into());
    let note = Diagnostic::note(format!("the link has {length} characters, and Discord takes {limit}"));
    (url.len() > SHORT_LINK).then_some(Diagnostic { remedy, ..note })
}

/// The given settings over the page's own.
fn for_page(given: Settings, page: Settings) -> Result<Settings, Diagnostic> {
    let Settings { debug, print_pipeline, disable_output, .. } = given.clone();
    if let Some(flag) = (Settings { debug, print_pipeline, disable_output, ..Settings::default() }).to_flags().first() {
        return Err(Diagnostic::error(format!("a link cannot hold '{flag}'"))
            .remedy("the page has views in place of logs: see --view"));
    }
    Pipeline::parse(&given.passes, given.manager).map_err(|error| *error.diagnostic)?;
    let passes = if given.passes.is_empty() { page.passes } else { given.passes };
    Ok(Settings { passes, default_triple: page.default_triple, ..given })
}

/// The command goes in a comment, so that the output is IR.
fn decode(url: &str) -> Result<ExitCode, Diagnostic> {
    let link = match url {
        "-" => Link::from_url(&String::from_utf8_lossy(&io::read_request(&[], Settings::default())?.source))?,
        _ => Link::from_url(url)?,
    };
    let command = export::opt_command(&link.setup);
    let pinned =
        link.pinned.as_ref().map(|_| Diagnostic::note("the link also holds a pinned run, which is not printed"));
    io::report(&link.caveat().into_iter().chain(command.notes).chain(pinned).collect::<Vec<_>>(), "", &[]);
    show(&format!("; {}\n{}", command.text, link.setup.source))
}
