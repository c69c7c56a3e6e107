//! The report as tables for a terminal.

use wavepass_core::passes::promote_alloca::{AllocaPlan, Home};
use wavepass_core::report::{
    Argument, Cost, Frame, Kernel, Occupancy, OccupancyLimit, Range, RangeKind, Report, count, grouped,
};

pub fn render(report: &Report) -> String {
    let version = report.code_object_version.map(|version| format!(", code object v{version}")).unwrap_or_default();
    let strategy = report.lds_options.strategy.name();
    let mut sections = vec![format!("{}{version}, -{:?}, {strategy} strategy\n", report.triple, report.opt_level)];
    if report.kernels.is_empty() {
        sections.push("The module has no kernels.\n".to_owned());
    }
    sections.extend(report.kernels.iter().map(|each| kernel(report, each)));
    let by_function = report.allocas.chunk_by(|first, second| first.function == second.function);
    sections.extend(by_function.map(allocas));
    if report.strategies.windows(2).any(|pair| pair[0].kernels != pair[1].kernels) {
        sections.push(strategies(report));
    }
    let suggestions = report.suggestions.iter();
    sections.extend(suggestions.map(|hint| format!("Try {}\n  Then {}.\n", hint.flags.join(" "), hint.effect)));
    if report.kernels.iter().any(|kernel| kernel.frame.as_ref().is_some_and(|frame| frame.occupancy.is_some())) {
        sections.push("Occupancy counts static LDS and the work-group size. Registers are not modelled.\n".to_owned());
    }
    sections.extend(crate::report_atomics::sections(&report.atomics));
    sections.join("\n")
}

fn bytes(number: u64) -> String {
    count(number, "byte")
}

fn kernel(report: &Report, kernel: &Kernel) -> String {
    let role = if kernel.is_shader { "shader" } else { "kernel" };
    let name = &report.calls.functions[kernel.function].name;
    let mut text = format!("{role} @{name} on {}\n", kernel.processor.name);
    text += &match &kernel.frame {
        Some(frame) => lds(report, kernel, frame),
        None => format!("  LDS: unknown, because {}\n", kernel.lds_unknown.as_deref().unwrap_or_default()),
    };
    text.extend(kernel.frame.iter().flat_map(|frame| &frame.occupancy).map(|each| occupancy(kernel, each)));
    if !kernel.barriers.is_empty() {
        let rows = kernel.barriers.iter().map(|each| vec![each.ids(), format!("@{}", each.name), each.reason.clone()]);
        text += &format!("  Named barriers\n{}", table(&["id", "barrier", "why"], 0, rows));
    }
    if !kernel.is_shader {
        text += &format!("  Kernarg segment: {}, aligned to {}\n", bytes(kernel.kernarg_size), kernel.kernarg_align);
        text += &table(&["offset", "size", "align", "kind", "argument"], 3, kernel.args.iter().map(argument_row));
    }
    text
}

fn lds(report: &Report, kernel: &Kernel, frame: &Frame) -> String {
    let verdict = match frame.excess {
        0 => format!("fits, with {} left for a launch", bytes(frame.launch_room)),
        excess => format!("{} too many", bytes(excess)),
    };
    let mut text = format!("  LDS: {} of {}: {verdict}\n", grouped(frame.min), bytes(kernel.processor.lds_limit));
    if frame.ranges.is_empty() {
        return text;
    }
    let dynamic = frame.dynamic_base.map(|base| format!("; dynamic LDS starts at {}", grouped(base)));
    text += &format!(
        "    frame [{}, {}]; groupstaticsize {}; {} of {}{}\n",
        frame.min,
        frame.max,
        frame.min,
        count(frame.blocks, "block"),
        bytes(kernel.processor.lds_granule),
        dynamic.unwrap_or_default()
    );
    text + &table(&["offset", "size", "variable", "kind", "why"], 2, frame.ranges.iter().map(|r| range_row(report, r)))
}

fn range_row(report: &Report, range: &Range) -> Vec<String> {
    vec![
        grouped(range.offset),
        if range.kind == RangeKind::Dynamic { "...".to_owned() } else { grouped(range.size) },
        match (range.variable, range.alloca) {
            (Some(variable), _) => format!("@{}", report.variables[variable].name),
            (None, Some(alloca)) => format!("%{}", report.allocas[alloca].name),
            (None, None) => "-".to_owned(),
        },
        format!("{:?}", range.kind).to_lowercase(),
        range.why.clone(),
    ]
}

/// `plans` are those of one function.
fn allocas(plans: &[AllocaPlan]) -> String {
    let row = |plan: &AllocaPlan| {
        let home = match plan.home {
            Home::Vector { .. } => "vector",
            Home::Lds(_) => "LDS",
            Home::Scratch => "scratch",
        };
        vec![
            plan.size.map_or("...".to_owned(), grouped),
            format!("%{}", plan.name),
            home.to_owned(),
            plan.reason.clone(),
        ]
    };
    format!(
        "Allocas of @{}\n{}",
        plans[0].function,
        table(&["size", "alloca", "home", "why"], 1, plans.iter().map(row))
    )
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

fn argument_row(arg: &Argument) -> Vec<String> {
    let ty = if arg.by_ref { format!("byref({})", arg.type_name) } else { arg.type_name.clone() };
    let spelled = if arg.name.is_empty() { ty } else { format!("{ty} %{}", arg.name) };
    vec![grouped(arg.offset), grouped(arg.size), grouped(arg.align), arg.value_kind.clone(), spelled]
}

fn strategies(report: &Report) -> String {
    let cell = |cost: &Cost| {
        let mark = if cost.fits { "" } else { " (too big)" };
        format!("{} / {} / {}{mark}", grouped(cost.bytes), grouped(cost.waste), cost.table_lookups)
    };
    let row = |(index, kernel): (usize, &Kernel)| {
        let cells = report.strategies.iter().map(|outcome| match (&outcome.kernels[index], &outcome.refusal) {
            (Some(cost), _) => cell(cost),
            (None, Some(_)) => "refused".to_owned(),
            (None, None) => "unknown".to_owned(),
        });
        [format!("@{}", report.calls.functions[kernel.function].name)].into_iter().chain(cells).collect()
    };
    let header: Vec<_> = [""].into_iter().chain(report.strategies.iter().map(|each| each.strategy.name())).collect();
    let mut text = "Strategies (bytes / wasted bytes / table lookups)\n".to_owned();
    text += &table(&header, 0, report.kernels.iter().enumerate().map(row));
    for outcome in &report.strategies {
        text.extend(outcome.refusal.iter().map(|refusal| format!("    {}: {refusal}\n", outcome.strategy.name())));
    }
    text
}

/// The first `numeric` columns are aligned to the right. A table with no rows is left out.
fn table(header: &[&str], numeric: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    const SPACES: &str = "                                                ";
    /// A longer cell overflows its column, so that one long name does not widen every row.
    const WIDEST: usize = SPACES.len();
    let rows: Vec<Vec<_>> = [header.iter().map(|&title| title.to_owned()).collect()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count().min(WIDEST)).max().unwrap_or(0);
    let widths: Vec<_> = (0..header.len()).map(width).collect();
    let mut text = String::new();
    for row in rows.iter().filter(|_| rows.len() > 1) {
        text += "  ";
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let padding = &SPACES[..width.saturating_sub(cell.chars().count())];
            text.extend(if column < numeric { ["  ", padding, cell] } else { ["  ", cell, padding] });
        }
        text.truncate(text.trim_end().len());
        text += "\n";
    }
    text
}
