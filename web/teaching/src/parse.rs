//! Reads a lesson's file.

use wavepass_core::link::{LessonStep, Link, Setup};

use crate::{Area, Lesson, LessonFile, Point, Scene, Step, diff, prose};

impl LessonFile {
    /// An error names its line.
    pub fn read(&self) -> Result<Lesson, String> {
        let lines: Vec<_> = self.text.lines().map(str::trim_end).collect();
        let mut reader = Reader { rest: &lines };
        let lesson = reader.lesson(self.name);
        lesson.map_err(|error| format!("lesson '{}', line {}: {error}", self.name, lines.len() - reader.rest.len()))
    }
}

struct Reader<'t> {
    rest: &'t [&'t str],
}

impl<'t> Reader<'t> {
    fn lesson(&mut self, name: &str) -> Result<Lesson, String> {
        self.heading("# ")?;
        let blank = Scene { link: Link::new(Setup::new("")), hip: None, text: vec![], points: vec![], checks: vec![] };
        let mut head = self.section(&blank)?;
        if !(head.text.is_empty() && head.points.is_empty() && head.checks.is_empty()) {
            return Err("text, points and checks belong in a step".into());
        }
        let mut steps = Vec::new();
        while steps.is_empty() || !self.rest.is_empty() {
            head.link.look.lesson = Some(LessonStep { name: name.into(), step: steps.len() });
            let title = self.heading("## ")?.into();
            let mut start = self.section(&head)?;
            // Only the reader's own edit is pointed at unasked.
            start.points.retain(|point| point.line.is_none());
            self.heading("### Try")?;
            let edited = self.section(&start)?;
            self.heading("### Result")?;
            let mut result = self.section(&edited)?;
            result.points.extend(edited.points);
            result.checks.extend(edited.checks);
            steps.push(Step { title, start, invitation: edited.text, result });
        }
        Ok(Lesson { steps })
    }

    fn heading(&mut self, start: &str) -> Result<&'t str, String> {
        let title = self.rest.split_off_first().and_then(|line| line.strip_prefix(start));
        title.ok_or_else(|| format!("expected a heading that starts with '{start}'"))
    }

    fn take_until(&mut self, is_end: impl Fn(&str) -> bool) -> &'t [&'t str] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().take_while(|line| !is_end(line)).count());
        taken
    }

    /// Reads up to the next heading. The state starts as that of `base`.
    fn section(&mut self, base: &Scene) -> Result<Scene, String> {
        let mut scene = Scene { text: vec![], points: vec![], checks: vec![], ..base.clone() };
        while let Some(line) = self.rest.first().filter(|line| !line.starts_with('#')) {
            let setting = line.split_once(": ").filter(|(key, _)| KEYS.contains(key));
            if !(line.is_empty() || line.starts_with("```") || setting.is_some()) {
                scene.text.push(prose::paragraph(&self.take_until(str::is_empty).join(" "))?);
                continue;
            }
            self.rest.split_off_first();
            if let Some((key, value)) = setting {
                set(&mut scene, key, value)?;
            } else if let Some(kind) = line.strip_prefix("```") {
                let block = self.take_until(|line| line == "```");
                self.rest.split_off_first().ok_or("a block is not closed")?;
                apply_block(&mut scene, base, kind, block)?;
            }
        }
        Ok(scene)
    }
}

const KEYS: [&str; 5] = ["flags", "view", "select", "point", "check"];

fn set(scene: &mut Scene, key: &str, value: &str) -> Result<(), String> {
    match key {
        "flags" => {
            for flag in value.split_whitespace() {
                let (name, value) = flag.split_once('=').ok_or("a flag is written -NAME=VALUE")?;
                scene
                    .link
                    .setup
                    .settings
                    .set_flag(name.trim_start_matches('-'), value)
                    .map_err(|error| error.message)?;
            }
        }
        "view" => scene.link.look.view = Some(value.into()),
        "select" => scene.link.look.variable = Some(value.into()),
        "point" => scene.points.push(point(value).ok_or("a point is 'input', 'view' or 'messages', and then a text")?),
        _ => scene.checks.push(value.into()),
    }
    Ok(())
}

fn point(text: &str) -> Option<Point> {
    let (area, text) = match text.split_once(' ')? {
        ("input", text) => (Area::Input, text),
        ("view", text) => (Area::View, text),
        ("messages", text) => (Area::Messages, text),
        _ => return None,
    };
    let (within, text) = text.split_once(" > ").map_or((None, text), |(within, text)| (Some(within.into()), text));
    Some(Point { area, within, text: text.into(), line: None })
}

/// A change to the IR drops the HIP source, unless a later block brings that into line.
fn apply_block(scene: &mut Scene, base: &Scene, kind: &str, block: &[&str]) -> Result<(), String> {
    let (source, whole) = (&mut scene.link.setup.source, block.join("\n") + "\n");
    match kind {
        "llvm" => (*source, scene.hip) = (whole, None),
        "diff" => {
            let lines = diff::apply(block, source)?;
            for (number, line) in (1..).zip(&lines).filter(|(_, line)| line.is_new && !line.text.is_empty()) {
                scene.points.push(Point {
                    area: Area::Input,
                    within: None,
                    text: line.text.into(),
                    line: Some(number),
                });
            }
            (*source, scene.hip) = (diff::joined(&lines), None);
        }
        "hip" => scene.hip = Some(whole),
        "diff hip" => {
            let hip = base.hip.as_ref().ok_or("there is no HIP source to change")?;
            scene.hip = Some(diff::joined(&diff::apply(block, hip)?));
        }
        _ => return Err("a block is 'llvm', 'hip', 'diff' or 'diff hip'".into()),
    }
    Ok(())
}
