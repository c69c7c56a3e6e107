//! The Lessons menu, and the band above the panes that holds the current step.

use wavepass_core::link::{LessonStep, Link};
use wavepass_teaching::prose::{Paragraph, Run, Style};
use wavepass_teaching::{LESSONS, Progress};
use yew::prelude::*;

use super::bridge::{point_at, show_query};
use super::course::{Position, open_step};
use crate::app::SharedAnswer;
use crate::bridge;
use crate::page::{Page, use_page};
use crate::panels::notice;
use crate::widgets::list_menu;

#[component]
pub fn LessonMenu() -> Html {
    let page = use_page();
    let current = LESSONS.iter().position(|file| page.lesson.as_ref().is_some_and(|step| step.name == file.name));
    let titles = (1..).zip(LESSONS).map(|(number, file)| format!("{number}. {}", file.title()));
    let on_choose = move |index: usize| open_step(&page, LessonStep { name: LESSONS[index].name.into(), step: 0 });
    list_menu("Lesson", Some("Lessons…"), titles, current, &on_choose.into())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The newest. Each change to the page's state brings another.
    pub answer: Option<SharedAnswer>,
}

#[component]
pub fn LessonBand(Props { answer }: &Props) -> Html {
    let page = use_page();
    let found = use_memo(page.lesson.clone(), |step| step.as_ref().map(Position::find));
    let position = (*found).as_ref().and_then(|found| found.as_ref().ok());
    let progress = position.map(|position| position.progress(&page));
    let scene = position.and_then(|position| match progress? {
        Progress::AtStart => Some(&position.current().start),
        Progress::Done => Some(&position.current().result),
        Progress::Elsewhere => None,
    });
    let points = scene.map(|scene| scene.points.clone()).unwrap_or_default();
    use_effect_with((points, page.lesson.clone(), answer.clone()), |(points, step, _)| {
        point_at(bridge::data(points));
        if let Some(LessonStep { name, step }) = step {
            show_query(&format!("?lesson={name}&step={}", step.saturating_add(1)));
        }
    });
    let close = page.on_press(|link| {
        link.look.lesson = None;
        show_query("");
    });
    if let Some(Err(error)) = &*found {
        return notice(error, close);
    }
    let Some((position, progress)) = position.zip(progress) else { return Html::default() };
    let step = position.current();
    let hip = scene.unwrap_or(&step.start).hip.as_ref();
    html! {
        <section class="lesson" aria-label="Current lesson">
            {head(&page, position, close)}
            <div class="lesson-body" tabindex="0" role="group" aria-label="This step">
                <div class={classes!("lesson-text", (progress == Progress::Done).then_some("quiet"))} aria-live="polite">
                    {paragraphs(&step.start.text)}
                </div>
                {exercise(&page, position, progress)}
                if let Some(hip) = hip {
                    <figure class="lesson-hip">
                        <figcaption>{"The same in HIP"}</figcaption>
                        <pre>{hip}</pre>
                    </figure>
                }
            </div>
        </section>
    }
}

fn head(page: &Page, position: &Position, close: Callback<MouseEvent>) -> Html {
    // A disabled button would drop the focus at the end of a lesson.
    let button = |label: &'static str, step: Option<LessonStep>| {
        let (page, is_idle) = (page.clone(), step.is_none());
        let onclick = move |_| step.iter().for_each(|step| open_step(&page, step.clone()));
        html! { <button aria-disabled={is_idle.to_string()} {onclick}>{label}</button> }
    };
    html! {
        <div class="lesson-head">
            <h2>{&position.current().title}</h2>
            <p class="quiet">
                {format!("{} · step {} of {}", LESSONS[position.number].title(), position.step + 1, position.lesson.steps.len())}
            </p>
            <nav aria-label="Steps of the lesson">
                {button("Previous", position.previous())}
                {button(if position.is_last() { "Next lesson" } else { "Next" }, position.next())}
                <button aria-label="Close the lesson" onclick={close}>{"×"}</button>
            </nav>
        </div>
    }
}

fn exercise(page: &Page, position: &Position, progress: Progress) -> Html {
    let step = position.current();
    let open = |link: &Link| {
        let (page, link) = (page.clone(), link.clone());
        Callback::from(move |_| page.open(link.clone()))
    };
    let (label, target) = match progress {
        Progress::Done => ("Start again", &step.start),
        Progress::AtStart | Progress::Elsewhere => ("Do it for me", &step.result),
    };
    html! {
        <div class="lesson-try">
            <h3>{"Try it"}</h3>
            {paragraphs(&step.invitation)}
            <div class="lesson-result" role="status">
                if progress == Progress::Done {
                    {paragraphs(&step.result.text)}
                } else if progress == Progress::Elsewhere {
                    <p class="quiet">{"You have made your own changes, so the step's numbers may not hold."}</p>
                }
            </div>
            <p class="lesson-buttons">
                <button onclick={open(&target.link)}>{label}</button>
                if progress == Progress::Elsewhere {
                    <button onclick={open(&step.start.link)}>{"Start again"}</button>
                }
            </p>
        </div>
    }
}

fn paragraphs(text: &[Paragraph]) -> Html {
    let run = |Run { text, style, .. }: &Run| {
        let tag = match style {
            Style::Span => "span",
            Style::Em => "em",
            Style::Strong => "strong",
            Style::Code => "code",
        };
        html! { <@{tag}>{text}</@> }
    };
    text.iter().map(|paragraph| html! { <p>{for paragraph.iter().map(run)}</p> }).collect()
}
