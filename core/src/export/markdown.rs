//! A review comment in GitHub's Markdown. All that comes from the input stands in code spans and blocks.

use super::{Export, diff, opt_command};
use crate::link::Link;
use crate::pipeline::trace::SnapshotRequest;
use crate::report::{Kernel, Range, RangeKind, Report, count, grouped};
use crate::{Part, Request, Severity, run};

const MOST_KERNELS: usize = 8;
const MOST_RANGES: usize = 32;
const MOST_MESSAGES: usize = 8;
/// GitHub takes 65,536 characters in a comment.
const MOST_DIFF_BYTES: usize = 30_000;

/// `url` is `None` if the input is too large for a link.
pub fn markdown(link: &Link, url: Option<&str>) -> Export {
    let snapshot = Some(SnapshotRequest { step: None, filter: link.look.filter.clone() });
    let outcome = run(&Request {
        snapshot,
        skip_strategies: true,
        only: Some(Part::Ranges),
        ..link.setup.clone().into_request()
    });
    let command = opt_command(&link.setup);
    let escaped = |url: &str| url.replace('(', "%28").replace(')', "%29").replace(' ', "%20");
    let mut parts = Vec::from_iter(url.map(|url| format!("[Open in Wavepass]({})\n", escaped(url))));
    let remarks: String = command.notes.iter().map(|note| format!("# {}\n", note.message)).collect();
    parts.push(block("sh", &format!("{remarks}{}\n", command.text)));

    let troubles: Vec<_> = outcome.messages().filter(|message| message.severity > Severity::Note).collect();
    if !troubles.is_empty() {
        let label = |severity| if severity == Severity::Error { "error" } else { "warning" };
        let lines =
            troubles.iter().take(MOST_MESSAGES).map(|each| format!("{}: {}\n", label(each.severity), each.message));
        parts.push(block("text", &lines.collect::<String>()));
        parts.extend(left_out(troubles.len(), MOST_MESSAGES, "more message"));
    }
    if let Some(report) = &outcome.report {
        // Those over the limit first, and those with no LDS last.
        let mut kernels: Vec<_> = report.kernels.iter().collect();
        crate::sort::by_key(&mut kernels, |kernel| {
            kernel.frame.as_ref().map(|frame| (frame.excess == 0, frame.ranges.is_empty()))
        });
        parts.extend(kernels.iter().take(MOST_KERNELS).flat_map(|kernel| layout(report, kernel)));
        parts.extend(left_out(kernels.len(), MOST_KERNELS, "more kernel"));
    }
    parts.extend(outcome.snapshot.iter().flat_map(|sides| changes(&diff::unified(&sides.before, &sides.after))));
    Export { text: parts.join("\n"), notes: command.notes }
}

fn layout(report: &Report, kernel: &Kernel) -> Vec<String> {
    let name = span(&report.kernel_label(kernel));
    let heading = format!("{name} on {} at -{:?}", kernel.processor.name, report.opt_level);
    let Some(frame) = &kernel.frame else { return vec![format!("{heading}: the size of its LDS is unknown.\n")] };
    let (size, limit) = (grouped(frame.min), count(kernel.processor.lds_limit, "byte"));
    let over = if frame.excess > 0 { format!(", {} over", grouped(frame.excess)) } else { String::new() };
    let mut parts = vec![format!("{heading}: **{size}** of {limit} of LDS{over}.\n")];
    if !frame.ranges.is_empty() {
        let rows: String = frame.ranges.iter().take(MOST_RANGES).map(|range| row(report, range)).collect();
        parts.push(format!("| Offset | Size | Variable | Kind |\n| ---: | ---: | --- | --- |\n{rows}"));
        parts.extend(left_out(frame.ranges.len(), MOST_RANGES, "more range"));
    }
    parts
}

fn row(report: &Report, range: &Range) -> String {
    // A table is split at its bars before its code spans are found.
    let name = report.range_label(range).map(|name| span(&name).replace('|', "\\|")).unwrap_or_default();
    let size = if range.kind == RangeKind::Dynamic { "at launch".into() } else { grouped(range.size) };
    format!("| {} | {size} | {name} | {} |\n", grouped(range.offset), range.kind.label())
}

fn changes(diff: &str) -> Vec<String> {
    if diff.is_empty() {
        return vec!["The pipeline changes nothing.\n".into()];
    }
    let shown = &diff[..diff[..diff.floor_char_boundary(MOST_DIFF_BYTES)].rfind('\n').map_or(0, |end| end + 1)];
    let rest = left_out(diff.lines().count(), shown.lines().count(), "more line");
    [block("diff", shown)].into_iter().chain(rest).collect()
}

fn left_out(all: usize, shown: usize, noun: &str) -> Option<String> {
    (all > shown).then(|| format!("Not shown: {}.\n", count((all - shown) as u64, noun)))
}

/// Longer than any run of backticks in the text, so that nothing there can close it.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn block(language: &str, lines: &str) -> String {
    format!("{0}{language}\n{lines}{0}\n", fence(lines, 3))
}

fn span(text: &str) -> String {
    let pad = if text.contains('`') { " " } else { "" };
    format!("{0}{pad}{1}{pad}{0}", fence(text, 1), text.replace(char::is_control, "\u{FFFD}"))
}
