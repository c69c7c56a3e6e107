//! Findings for frames that do not fit: where the bytes go, and how to get some back.

use std::cmp::Reverse;

use super::backend::Build;
use super::frame::Framed;
use super::usage::{Usage, name};
use super::wording::{self, bytes, grouped};
use super::{Finding, FindingKind, Frame, Range, RangeKind, Report};
use crate::Diagnostic;
use crate::target::{Arch, Subtarget, Triple, processor_names};

pub fn total<'a>(ranges: impl Iterator<Item = &'a Range>) -> u64 {
    ranges.fold(0, |sum, range| sum.saturating_add(range.size))
}

pub fn find(report: &Report, build: &Build, usage: &Usage, frames: &[Option<Framed>]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut roomier = None;
    for (index, (&function, framed)) in usage.kernels.iter().zip(frames).enumerate() {
        let is_certain = build.gaps[function].as_ref().is_none_or(|gap| gap.only_adds);
        let Some(Framed { frame, .. }) = framed.as_ref().filter(|framed| framed.frame.excess > 0) else { continue };
        let subtarget = build.machine.subtarget(usage.module, function);
        let (size, limit) = (frame.min, subtarget.lds_limit);
        let kernel = &report.kernels[index];
        let message = format!("local memory ({size}) exceeds limit ({limit}) in function '{}'", kernel.name);
        let mut cause = cause(report, frame, &subtarget);
        let (kind, diagnostic) = if !is_certain {
            let message = format!("{} may exceed the LDS limit ({limit})", name(usage.module, function));
            cause = format!("without the passes that Wavepass lacks, {cause}");
            (FindingKind::ExceedsLimit, Diagnostic::warning(message))
        } else if size > u64::from(u32::MAX) {
            let wrapped = bytes(size & u64::from(u32::MAX));
            cause =
                format!("LLVM 22 counts in 32 bits, so it accepts this frame as one of {wrapped}. In truth {cause}");
            (FindingKind::SizeWraps, Diagnostic::error(message))
        } else if subtarget.arch == Arch::R600 {
            cause = format!("llc checks no limit on R600, but {cause}");
            (FindingKind::ExceedsLimit, Diagnostic::warning(message))
        } else {
            (FindingKind::ExceedsLimit, Diagnostic::error(message))
        };
        let roomier = roomier.get_or_insert_with(|| limits(build.machine.triple()));
        let diagnostic = diagnostic.at(kernel.place).because(cause).remedy(remedy(report, index, frame, roomier));
        findings.push(Finding::new(kind, diagnostic).in_kernel(index));
    }
    findings
}

/// The first processor with each LDS limit, smallest limit first.
fn limits(triple: &Triple) -> Vec<(u64, &'static str)> {
    let numbered = processor_names(triple.arch()).filter(|name| name.starts_with("gfx") && !name.contains("generic"));
    let mut limits: Vec<_> = numbered.map(|name| (Subtarget::new(triple, name, "").lds_limit, name)).collect();
    crate::sort::by_key(&mut limits, |&(limit, name)| (limit, name.len(), name));
    limits.dedup_by_key(|entry| entry.0);
    limits
}

fn of_kind(frame: &Frame, kind: RangeKind) -> impl Iterator<Item = &Range> {
    frame.ranges.iter().filter(move |range| range.kind == kind)
}

fn largest<'a>(report: &Report, ranges: impl Iterator<Item = &'a Range>) -> String {
    let mut sized: Vec<_> = ranges.filter_map(|range| Some((Reverse(range.size), range.variable?))).collect();
    crate::sort::by(&mut sized, Ord::cmp);
    wording::list(sized.iter().map(|&(size, index)| format!("@{} ({})", report.variables[index].name, grouped(size.0))))
}

fn cause(report: &Report, frame: &Frame, subtarget: &Subtarget) -> String {
    let part = |(kind, words): (RangeKind, &str)| {
        let size = Some(total(of_kind(frame, kind))).filter(|&size| size > 0)?;
        let names = largest(report, of_kind(frame, kind));
        Some(format!("\n- {} {words}{}{names}", bytes(size), if names.is_empty() { "" } else { ": " }))
    };
    let parts = [
        (RangeKind::Direct, "that the kernel uses"),
        (RangeKind::Called, "that the functions it calls use"),
        (RangeKind::Indirect, "that only an unknown call can reach"),
        (RangeKind::Passenger, "that it never touches, in the module struct"),
        (RangeKind::Alloca, "of allocas that -O2 moved to LDS"),
        (RangeKind::Padding, "of padding"),
        (RangeKind::Reserved, "that \"amdgpu-lds-size\" sets aside"),
    ];
    let processor = subtarget.processor.unwrap_or("generic");
    let pool = match subtarget.lds_pool() {
        pool if pool > subtarget.lds_limit => format!(" (a work-group gets only half of the {} in a WGP)", bytes(pool)),
        _ => String::new(),
    };
    let parts: String = parts.into_iter().filter_map(part).collect();
    format!("the frame is {} over the limit of {processor}{pool}. It holds:{parts}", bytes(frame.excess))
}

fn remedy(report: &Report, kernel: usize, frame: &Frame, limits: &[(u64, &str)]) -> String {
    let mut ways = Vec::new();
    if report.kernels[kernel].processor.name.starts_with("generic") {
        ways.push("name the real processor with -mcpu".to_owned());
    }
    let suggestion = report.suggestions.iter().find(|suggestion| suggestion.kernels.binary_search(&kernel).is_ok());
    ways.extend(suggestion.map(|suggestion| format!("pass {}", suggestion.flags.join(" "))));
    if total(of_kind(frame, RangeKind::Indirect)) >= frame.excess {
        ways.push("make the unknown call a direct one, or stop taking the addresses of functions with LDS".to_owned());
    }
    if total(of_kind(frame, RangeKind::Alloca)) >= frame.excess {
        ways.push("give a smaller \"amdgpu-flat-work-group-size\", or pass -disable-promote-alloca-to-lds".to_owned());
    }
    ways.push(format!("shrink its variables by {}", bytes(frame.excess)));
    let roomier = limits.iter().find(|&&(limit, _)| limit >= frame.min);
    ways.extend(roomier.map(|&(limit, processor)| format!("compile for {processor}, which allows {}", bytes(limit))));
    ways.join("; or ")
}
