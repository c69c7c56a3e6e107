//! As much of lit's shell as finds the commands in a RUN line.

/// The words of each command, unquoted, without redirections.
pub fn commands(script: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words, mut word) = (Vec::new(), Vec::new(), String::new());
    let (mut rest, mut quote, mut is_redirected) = (script.chars().chain([';']).peekable(), None, false);
    while let Some(character) = rest.next() {
        match (quote, character) {
            (Some(open), _) if character == open => quote = None,
            (None | Some('"'), '\\') => word.extend(rest.next()),
            (None, '\'' | '"') => quote = Some(character),
            (None, ' ' | '\t' | '|' | ';' | '&' | '<' | '>') => {
                let is_descriptor = character == '>' && matches!(word.as_str(), "1" | "2");
                let ended = std::mem::take(&mut word);
                if !ended.is_empty() && !std::mem::take(&mut is_redirected) && !is_descriptor {
                    words.push(ended);
                }
                match character {
                    '<' | '>' => {
                        is_redirected = true;
                        rest.next_if_eq(&'&');
                    }
                    '|' | ';' | '&' => commands.push(std::mem::take(&mut words)),
                    _ => {}
                }
            }
            _ => word.push(character),
        }
    }
    commands
}
