//! The report as tables for a terminal.

use wavepass_core::passes::promote_alloca::{AllocaPlan, Home};
use wavepass_core::report::{
    Argument, Cost, Frame, Kernel, Occupancy, OccupancyLimit, Range, RangeKind, Report, bytes, count, grouped,
};

use crate::table::Table;

/// An empty line stands between sections.
pub fn render(report: &Report) -> String {
    let version = report.code_object_version.map(|version| format!(", code object v{version}")).unwrap_or_default();
    let strategy = report.lds_options.strategy.name();
    let mut out = format!("{}{version}, -{:?}, {strategy} strategy\n", report.triple, report.opt_level);
    if report.kernels.is_empty() {
        out += "\nThe module has no kernels.\n";
    }
    report.kernels.iter().for_each(|each| kernel(report, each, &mut out));
    for plans in report.allocas.chunk_by(|first, second| first.function == second.function) {
        allocas(plans, &mut out);
    }
    if report.strategies.windows(2).any(|pair| pair[0].kernels != pair[1].kernels) {
        strategies(report, &mut out);
    }
    let suggestions = report.suggestions.iter();
    out.extend(suggestions.map(|hint| format!("\nTry {}\n  Then {}.\n", hint.flags.join(" "), hint.effect)));
    if report.kernels.iter().any(|kernel| kernel.frame.as_ref().is_some_and(|frame| frame.occupancy.is_some())) {
        out += "\nOccupancy counts static LDS and the work-group size. Registers are not modelled.\n";
    }
    crate::report_atomics::sections(&report.atomics).for_each(|section| out.extend(["\n", &section]));
    out
}

fn kernel(report: &Report, kernel: &Kernel, out: &mut String) {
    let role = if kernel.is_shader { "shader" } else { "kernel" };
    out.extend(["\n", role, " ", &report.kernel_label(kernel), " on ", &kernel.processor.name, "\n"]);
    match &kernel.frame {
        Some(frame) => lds(report, kernel, frame, out),
        None => out.extend(["  LDS: unknown, because ", kernel.lds_unknown.as_deref().unwrap_or_default(), "\n"]),
    }
    out.extend(kernel.frame.iter().flat_map(|frame| &frame.occupancy).map(|each| occupancy(kernel, each)));
    if !kernel.barriers.is_empty() {
        *out += "  Named barriers\n";
        let mut table = Table::new(&["id", "barrier", "why"], 0);
        kernel.barriers.iter().for_each(|each| table.row(&[&each.ids(), &["@", &each.name].concat(), &each.reason]));
        table.write_to(out);
    }
    if !kernel.is_shader {
        *out += &format!("  Kernarg segment: {}, aligned to {}\n", bytes(kernel.kernarg_size), kernel.kernarg_align);
        let mut table = Table::new(&["offset", "size", "align", "kind", "argument"], 3);
        kernel.args.iter().for_each(|arg| argument_row(arg, &mut table));
        table.write_to(out);
    }
}

fn lds(report: &Report, kernel: &Kernel, frame: &Frame, out: &mut String) {
    let verdict = match frame.excess {
        0 => format!("fits, with {} left for a launch", bytes(frame.launch_room)),
        excess => format!("{} too many", bytes(excess)),
    };
    *out += &format!("  LDS: {} of {}: {verdict}\n", grouped(frame.min), bytes(kernel.processor.lds_limit));
    if frame.ranges.is_empty() {
        return;
    }
    let dynamic = frame.dynamic_base.map(|base| format!("; dynamic LDS starts at {}", grouped(base)));
    *out += &format!(
        "    frame [{}, {}]; groupstaticsize {}; {} of {}{}\n",
        frame.min,
        frame.max,
        frame.min,
        count(frame.blocks, "block"),
        bytes(kernel.processor.lds_granule),
        dynamic.unwrap_or_default()
    );
    let mut table = Table::new(&["offset", "size", "variable", "kind", "why"], 2);
    frame.ranges.iter().for_each(|range| range_row(report, range, &mut table));
    table.write_to(out);
}

fn range_row(report: &Report, range: &Range, table: &mut Table) {
    let size = if range.kind == RangeKind::Dynamic { "...".to_owned() } else { grouped(range.size) };
    let name = report.range_label(range);
    table.row(&[&grouped(range.offset), &size, name.as_deref().unwrap_or("-"), range.kind.label(), &range.why]);
}

/// `plans` are those of one function.
fn allocas(plans: &[AllocaPlan], out: &mut String) {
    out.extend(["\nAllocas of @", &plans[0].function, "\n"]);
    let mut table = Table::new(&["size", "alloca", "home", "why"], 1);
    for plan in plans {
        let home = match plan.home {
            Home::Vector { .. } => "vector",
            Home::Lds(_) => "LDS",
            Home::Scratch => "scratch",
        };
        table.row(&[&plan.size.map_or("...".to_owned(), grouped), &["%", &plan.name].concat(), home, &plan.reason]);
    }
    table.write_to(out);
}

fn occupancy(kernel: &Kernel, occupancy: &Occupancy) -> String {
    let (least, most) = occupancy.work_group_sizes;
    let sizes = if least == most { most.to_string() } else { format!("{least} to {most}") };
    let mut text = format!(
        "  Occupancy: {} of {} waves per SIMD, with {sizes} work-items",
        occupancy.waves, kernel.processor.max_waves_per_simd
    );
    if occupancy.least_waves < occupancy.waves {
        text += &format!(" ({} at the worst size)", occupancy.least_waves);
    }
    let step = match (occupancy.limited_by, occupancy.next_step) {
        (_, Some(step)) => format!("save {} to reach {}; ", bytes(step.bytes_to_save), step.waves),
        (OccupancyLimit::WorkGroupSize, _) => "the work-group size is the limit; ".to_owned(),
        (OccupancyLimit::WavesAttribute, _) => "\"amdgpu-waves-per-eu\" is the limit; ".to_owned(),
        _ => String::new(),
    };
    format!("{text}\n    {step}room for {} more at this occupancy\n", bytes(occupancy.spare_bytes))
}

fn argument_row(arg: &Argument, table: &mut Table) {
    let spelled = if arg.name.is_empty() { arg.type_label() } else { arg.type_label() + " %" + &arg.name };
    table.row(&[&grouped(arg.offset), &grouped(arg.size), &grouped(arg.align), &arg.value_kind, &spelled]);
}

fn strategies(report: &Report, out: &mut String) {
    let cell = |cost: &Cost| {
        let mark = if cost.fits { "" } else { " (too big)" };
        format!("{} / {} / {}{mark}", grouped(cost.bytes), grouped(cost.waste), cost.table_lookups)
    };
    *out += "\nStrategies (bytes / wasted bytes / table lookups)\n";
    let header: Vec<_> = [""].into_iter().chain(report.strategies.iter().map(|each| each.strategy.name())).collect();
    let mut table = Table::new(&header, 0);
    for (index, kernel) in report.kernels.iter().enumerate() {
        let cells = report.strategies.iter().map(|outcome| match (&outcome.kernels[index], &outcome.refusal) {
            (Some(cost), _) => cell(cost),
            (None, Some(_)) => "refused".to_owned(),
            (None, None) => "unknown".to_owned(),
        });
        let cells: Vec<_> = [report.kernel_label(kernel)].into_iter().chain(cells).collect();
        table.row(&cells.iter().map(String::as_str).collect::<Vec<_>>());
    }
    table.write_to(out);
    for outcome in &report.strategies {
        out.extend(outcome.refusal.iter().map(|refusal| format!("    {}: {refusal}\n", outcome.strategy.name())));
    }
}
