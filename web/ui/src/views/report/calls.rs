//! The Calls view: the call graph as the worker laid it out, with the paths to the selected variable lit.

use wavepass_core::report::{FunctionKind, Report};
use wavepass_worker::calls::{Drawing, Edge, Node, Subject};
use yew::prelude::*;

use super::graph_frame::GraphFrame;
use super::{ViewProps, empty};
use crate::names::{named, short, tooltip};
use crate::selection::{Selection, use_selection};
use crate::widgets::{press_keys, use_fold, variable_chip};

#[component]
pub fn CallsView(props: &ViewProps) -> Html {
    let selection = use_selection();
    let fold = use_fold(24);
    let report = match props.report() {
        Ok(report) if report.calls.functions.is_empty() => return empty("This module has no functions."),
        Ok(report) => report,
        Err(notice) => return notice,
    };
    let Some(drawing) = &props.answer.calls else { return props.awaited() };
    let variable = report.variables.iter().position(|variable| selection.is_selected(&variable.name));
    let lit = variable.map(|variable| (variable, report.functions_reaching([variable])));
    let picture = Picture { props, report, selection: &selection, lit };
    html! {
        <div class="sheet">
            <section class="calls">
                <h2>{"Call graph"}<small>{"with the LDS variables that each function names"}</small></h2>
                if let Some(notice) = &drawing.notice {
                    <p class="explanation">{named(notice)}</p>
                }
                if !report.variables.is_empty() {
                    <p class="chips">
                        <span class="quiet">{"Light the paths to"}</span>
                        {for fold.shown(&report.variables).iter().map(|each| variable_chip(&selection, &each.name))}
                        {fold.button(report.variables.len(), "variables")}
                    </p>
                }
                <GraphFrame width={drawing.width as u32}>{picture.draw(drawing)}</GraphFrame>
                <ul class="legend">
                    <li class="kernel">{"kernel"}</li>
                    <li class="call">{"call"}</li>
                    <li class="assumed">{"assumed: an unknown call may enter any function whose address is taken"}</li>
                    <li class="use">{"names the variable"}</li>
                </ul>
            </section>
        </div>
    }
}

struct Picture<'a> {
    props: &'a ViewProps,
    report: &'a Report,
    selection: &'a Selection,
    /// The selected variable, and for each function whether it leads there.
    lit: Option<(usize, Vec<bool>)>,
}

impl Picture<'_> {
    fn draw(&self, drawing: &Drawing) -> Html {
        // Lit edges go on top.
        let mut edges: Vec<_> = drawing.edges.iter().collect();
        wavepass_core::sort::by_key(&mut edges, |edge| self.light(edge.link.to) == Some("lit"));
        // The keyboard meets the nodes in reading order.
        let mut nodes: Vec<_> = drawing.nodes.iter().collect();
        wavepass_core::sort::by_key(&mut nodes, |node| (node.centre.1 as i32, node.centre.0 as i32));
        let (width, height) = (drawing.width.ceil() as u32, drawing.height.ceil() as u32);
        let colour = self.lit.as_ref().map(|&(index, _)| self.selection.classes(&self.report.variables[index].name));
        html! {
            <svg class={colour} width={width.to_string()} height={height.to_string()} viewBox={format!("0 0 {width} {height}")}>
                {for edges.into_iter().map(|edge| self.edge(edge))}
                {for nodes.into_iter().map(|node| self.node(node))}
            </svg>
        }
    }

    fn light(&self, subject: Subject) -> Option<&'static str> {
        let (variable, functions) = self.lit.as_ref()?;
        let is_lit = match subject {
            Subject::Function(index) => functions[index],
            Subject::Variable(index) => index == *variable,
        };
        Some(if is_lit { "lit" } else { "dim" })
    }

    fn name(&self, subject: Subject) -> String {
        match subject {
            Subject::Function(index) => match &self.report.calls.functions[index] {
                function if function.kind == FunctionKind::Pointer => "an unknown callee".to_owned(),
                function => format!("@{}", function.name),
            },
            Subject::Variable(index) => format!("@{}", self.report.variables[index].name),
        }
    }

    fn edge(&self, Edge { link, points }: &Edge) -> Html {
        let (class, verb) = match link.to {
            Subject::Variable(_) => ("use", "names"),
            Subject::Function(_) if link.assumed => ("assumed", "may call"),
            Subject::Function(_) => ("call", "calls"),
        };
        let words = format!("{} {verb} {}", self.name(Subject::Function(link.from)), self.name(link.to));
        let line = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
        html! {
            <g class={classes!("edge", class, self.light(link.to))} role="img" aria-label={short(&words)}>
                <polyline points={line} />
                if let [.., (from_x, from_y), (x, y)] = points[..] {
                    <path
                        d="M0,0 l-7,-3.5 v7 z"
                        transform={format!("translate({x} {y}) rotate({})", (y - from_y).atan2(x - from_x).to_degrees())}
                    />
                }
            </g>
        }
    }

    /// Pressing a function jumps to its line, and pressing a variable selects it.
    fn node(&self, node: &Node) -> Html {
        let (class, action) = match node.subject {
            Subject::Function(index) => {
                let function = &self.report.calls.functions[index];
                let class = match function.kind {
                    FunctionKind::Kernel => "kernel",
                    FunctionKind::Defined => "defined",
                    FunctionKind::Declared => "declared",
                    FunctionKind::Pointer => "pointer",
                };
                let jump = self.props.on_jump.as_ref().zip(self.props.answer.span(function.place));
                (classes!(class), jump.map(|(on_jump, span)| on_jump.reform(move |()| span)))
            }
            Subject::Variable(index) => {
                let name = &self.report.variables[index].name;
                (classes!("lds", self.selection.classes(name)), Some(self.selection.toggle(name)))
            }
        };
        let onkeydown = action.clone().map(press_keys);
        let ((x, y), (width, height), name) = (node.centre, node.size, self.name(node.subject));
        html! {
            <g
                class={classes!("node", class, self.light(node.subject))}
                transform={format!("translate({x} {y})")}
                role={if action.is_some() { "button" } else { "img" }}
                tabindex={action.is_some().then_some("0")}
                aria-label={short(&name)}
                onclick={action.map(|action| action.reform(|_| ()))}
                {onkeydown}
            >
                <title>{tooltip(&name)}</title>
                <rect
                    x={(-width / 2.0).to_string()}
                    y={(-height / 2.0).to_string()}
                    width={width.to_string()}
                    height={height.to_string()}
                    rx="5"
                />
                <text>{&node.label}</text>
            </g>
        }
    }
}
