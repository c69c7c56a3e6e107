//! Reads the flags of `opt` from lit's RUN lines.

/// The flags of each RUN line that starts with `opt` and reads the file itself, without those for
/// input and output. What follows the first `|` is left out, as we compare the whole output.
pub fn opt_flags(source: &str) -> Vec<Vec<String>> {
    let mut commands = vec![String::new()];
    for (_, line) in source.lines().filter_map(|line| line.split_once("RUN:")) {
        let (last, line) = (commands.len() - 1, line.trim_end());
        commands[last] += line.trim_end_matches('\\');
        commands.extend((!line.ends_with('\\')).then(String::new));
    }
    commands.iter().filter_map(|command| flags_of(command)).collect()
}

fn flags_of(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(command)?;
    let mut words =
        words.into_iter().take_while(|word| word != "|").skip_while(|word| word == "not" || word == "--crash");
    words.next().filter(|program| program == "opt")?;
    let (mut flags, mut reads_file) = (Vec::new(), false);
    while let Some(word) = words.next() {
        match word.as_str() {
            "%s" | "<%s" => reads_file = true,
            "-o" | ">" | "2>" => _ = words.next(),
            "<" | "-S" | "--S" => {}
            _ if word.starts_with('>') || word.starts_with("2>") || word.starts_with("-o=") => {}
            _ => flags.push(word),
        }
    }
    reads_file.then_some(flags)
}
