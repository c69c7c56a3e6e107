//! Lays out the report's call graph, with each LDS variable as a leaf under the functions that name it.

mod layout;
mod sideways;

use serde::{Deserialize, Serialize};
use wavepass_core::report::{FunctionKind, Report};
use wavepass_names::{Name, Names, shorten};

use layout::NODE_HEIGHT;
pub use layout::Point;
use sideways::narrowest_layout;

/// More than this cannot be read.
const MOST_NODES: usize = 60;
const MOST_EDGES: usize = 120;

const LABEL_CHARACTERS: usize = 25;
/// For the font size in frames.css and in the SVG files.
pub(crate) const CHARACTER_WIDTH: f64 = 7.6;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The variable whose paths to keep if the graph is too big to draw whole.
    pub focus: Option<String>,
}

/// In pixels, from the top left corner.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Why some of the graph is left out, if it is.
    pub notice: Option<String>,
}

/// An index into the report's functions or variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Function(usize),
    Variable(usize),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub subject: Subject,
    pub label: String,
    pub centre: Point,
    pub size: Point,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub link: Link,
    pub points: Vec<Point>,
}

/// A call, or a use of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub from: usize,
    pub to: Subject,
    pub assumed: bool,
}

pub fn draw(report: &Report, question: &Question, names: &Names) -> Drawing {
    let (subjects, links, notice) = choose(report, question);
    let labels: Vec<_> = subjects.iter().map(|&subject| label(report, subject, names)).collect();
    let widths: Vec<_> = labels.iter().map(|label| label.chars().count() as f64 * CHARACTER_WIDTH + 20.0).collect();
    let index = |subject| subjects.iter().position(|&each| each == subject).expect("it is drawn");
    let ends: Vec<_> = links.iter().map(|link| (index(Subject::Function(link.from)), index(link.to))).collect();
    let (placed, widths) = narrowest_layout(widths, &ends);

    let nodes = labels.into_iter().enumerate().map(|(node, label)| Node {
        subject: subjects[node],
        label,
        centre: placed.centres[node],
        size: (widths[node], NODE_HEIGHT),
    });
    let edges = links.into_iter().zip(placed.routes).map(|(link, points)| Edge { link, points }).collect();
    Drawing { width: placed.size.0, height: placed.size.1, nodes: nodes.collect(), edges, notice }
}

fn label(report: &Report, subject: Subject, names: &Names) -> String {
    let name = match subject {
        Subject::Function(index) => match &report.calls.functions[index] {
            function if function.kind == FunctionKind::Pointer => return "unknown callee".to_owned(),
            function => &function.name,
        },
        Subject::Variable(index) => &report.variables[index].name,
    };
    format!("@{}", shorten(&names.replace(name, Name::short), LABEL_CHARACTERS))
}

/// The whole graph if it is small. Otherwise what leads to LDS, or to the focus, and as much of that as fits.
fn choose(report: &Report, question: &Question) -> (Vec<Subject>, Vec<Link>, Option<String>) {
    let (functions, variables) = (report.calls.functions.len(), report.variables.len());
    let calls = report.calls.edges.iter();
    let calls = calls.map(|edge| Link { from: edge.caller, to: Subject::Function(edge.callee), assumed: edge.assumed });
    let uses = report.variables.iter().enumerate().flat_map(|(index, variable)| {
        variable.users.iter().map(move |&from| Link { from, to: Subject::Variable(index), assumed: false })
    });
    let links: Vec<_> = calls.chain(uses).collect();
    if functions + variables <= MOST_NODES && links.len() <= MOST_EDGES {
        let subjects = (0..functions).map(Subject::Function).chain((0..variables).map(Subject::Variable));
        return (subjects.collect(), links, None);
    }

    let focus = report.variables.iter().position(|variable| Some(&variable.name) == question.focus.as_ref());
    let targets = focus.map_or(0..variables, |index| index..index + 1);
    let mut leads = report.functions_reaching(targets.clone());
    let narrowed = leads.contains(&true);
    if !narrowed {
        leads.fill(true);
    }
    let mut subjects = walk(report, &links, |subject| match subject {
        Subject::Function(index) => leads[index],
        Subject::Variable(index) => targets.contains(&index),
    });
    let wanted = subjects.len();
    subjects.truncate(MOST_NODES);
    let mut links = links;
    loop {
        links.retain(|link| subjects.contains(&Subject::Function(link.from)) && subjects.contains(&link.to));
        if links.len() <= MOST_EDGES {
            break;
        }
        subjects.pop();
    }

    let goal = focus.map_or("LDS".to_owned(), |index| format!("@{}", report.variables[index].name));
    let shown = subjects.iter().filter(|subject| matches!(subject, Subject::Function(_))).count();
    let part = match (narrowed, subjects.len() < wanted) {
        (true, false) => format!("those that lead to {goal}"),
        (true, true) => format!("the first that lead to {goal}"),
        (false, _) => "the first".to_owned(),
    };
    let advice = if focus.is_none() && narrowed { " Select a variable to draw only its paths." } else { "" };
    let notice =
        format!("The graph is too big to draw whole. It shows {shown} of {functions} functions: {part}.{advice}");
    (subjects, links, Some(notice))
}

/// The wanted subjects, depth first from each kernel, so that any prefix holds whole paths but for its last.
fn walk(report: &Report, links: &[Link], is_wanted: impl Fn(Subject) -> bool) -> Vec<Subject> {
    let count = report.calls.functions.len();
    let mut successors = vec![Vec::new(); count];
    links.iter().for_each(|link| successors[link.from].push(link.to));
    let roots = report.kernels.iter().map(|kernel| kernel.function).chain(0..count);
    let mut pending: Vec<_> = roots.rev().map(Subject::Function).collect();
    let (mut seen, mut order) = (vec![false; count + report.variables.len()], Vec::new());
    while let Some(subject) = pending.pop() {
        let index = match subject {
            Subject::Function(index) => index,
            Subject::Variable(index) => count + index,
        };
        if is_wanted(subject) && !std::mem::replace(&mut seen[index], true) {
            order.push(subject);
            pending.extend(successors.get(index).into_iter().flatten());
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use wavepass_core::Request;
    use wavepass_core::report::OptLevel;

    use super::*;

    fn draw(source: &str, focus: Option<&str>) -> Drawing {
        let outcome =
            wavepass_core::run_report(&mut Request { source: source.into(), ..Request::default() }, OptLevel::O0);
        super::draw(&outcome.report.unwrap(), &Question { focus: focus.map(str::to_owned) }, &Names::default())
    }

    #[test]
    fn a_dense_cyclic_graph_is_cut_to_size_and_every_edge_is_routed() {
        let calls: String = (0..30).map(|callee| format!("call void @f{callee}()\n")).collect();
        let source: String = (0..30).map(|f| format!("define void @f{f}() {{\n{calls}ret void\n}}\n")).collect();
        let drawing = draw(&source, None);
        assert_eq!((drawing.nodes.len(), drawing.edges.len()), (10, 100));
        assert!(drawing.edges.iter().all(|edge| edge.points.len() >= 2));
        assert!(drawing.notice.unwrap().contains("10 of 30 functions"));
    }

    #[test]
    fn a_module_with_nothing_in_it_has_an_empty_drawing() {
        assert_eq!(draw("", Some("gone")).nodes, []);
    }
}
