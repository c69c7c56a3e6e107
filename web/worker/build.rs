//! Takes the light theme's colours from the style sheets, so that the SVG files have the page's.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let read = |name: &str| {
        let path = format!("../../static/styles/{name}");
        println!("cargo::rerun-if-changed={path}");
        fs::read_to_string(path)
    };
    let (theme, variables) = (read("theme.css")?, read("variables.css")?);
    let mut code = String::new();
    for name in ["paper", "chrome", "rule", "faint-rule", "ink", "quiet", "accent", "accent-fill", "error", "warning"] {
        let colour = after(&theme, &format!("--{name}: light-dark("), ',');
        code += &format!("pub const {}: &str = {colour:?};\n", name.to_uppercase().replace('-', "_"));
    }
    let shade = |name: &str, hue: f64| {
        let mut numbers =
            after(&variables, &format!("--{name}: light-dark(oklch("), 'v').split(' ').flat_map(str::parse);
        srgb(numbers.next().expect("a lightness"), numbers.next().expect("a chroma"), hue)
    };
    let hues = variables.lines().filter(|line| line.starts_with(".colour-")).map(|line| after(line, "--hue: ", ';'));
    let pairs =
        hues.map(|hue| hue.parse().expect("a hue in degrees")).map(|hue| (shade("fill", hue), shade("edge", hue)));
    code += &format!("pub const VARIABLES: &[(&str, &str)] = &{:?};\n", pairs.collect::<Vec<_>>());
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("colours.rs"), code)
}

fn after<'t>(text: &'t str, start: &str, end: char) -> &'t str {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    found.unwrap_or_else(|| panic!("the style sheet has no `{start}`")).0
}

/// An `oklch()` colour as `#rrggbb`, which more programs read. It is clipped to the gamut, as in a browser.
fn srgb(lightness: f64, chroma: f64, hue: f64) -> String {
    const TO_CONES: [[f64; 2]; 3] = [[0.396_338, 0.215_804], [-0.105_561, -0.063_854], [-0.089_484, -1.291_486]];
    const TO_LINEAR: [[f64; 3]; 3] =
        [[4.076_742, -3.307_712, 0.230_970], [-1.268_438, 2.609_757, -0.341_319], [-0.004_196, -0.703_419, 1.707_615]];
    let (sine, cosine) = hue.to_radians().sin_cos();
    let cones = TO_CONES.map(|[a, b]| (lightness + chroma * (a * cosine + b * sine)).powi(3));
    let [red, green, blue] = TO_LINEAR.map(|row| {
        let linear = row.iter().zip(cones).map(|(weight, cone)| weight * cone).sum::<f64>().clamp(0.0, 1.0);
        let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
        (255.0 * encoded).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
