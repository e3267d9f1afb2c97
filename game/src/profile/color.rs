//! Colour names, and the text colour that reads well on each.

use ratatui::style::Color;
use thiserror::Error;

use crate::text::quoted;

#[derive(Debug, Error, PartialEq, Eq)]
#[error(
    "{} is not a colour; use BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, one of those after LIGHT_, \
     GRAY, LIGHT_GRAY, ORANGE, PINK, NONE, #rrggbb or 0 to 255",
    quoted(.0)
)]
pub struct NotAColor(String);

/// `None` is the terminal's own colour.
pub fn parse(text: &str) -> Result<Option<Color>, NotAColor> {
    let name =
        text.trim().to_lowercase().replace(['_', '-', ' '], "").replace("grey", "gray").replace("bright", "light");
    Ok(Some(match name.as_str() {
        "none" => return Ok(None),
        "black" => Color::Black,
        "red" => Color::Red,
        "green" => Color::Green,
        "yellow" => Color::Yellow,
        "blue" => Color::Blue,
        "magenta" => Color::Magenta,
        "cyan" => Color::Cyan,
        "white" | "lightwhite" => Color::White,
        "gray" | "darkgray" | "lightblack" => Color::DarkGray,
        "lightgray" => Color::Gray,
        "lightred" => Color::LightRed,
        "lightgreen" => Color::LightGreen,
        "lightyellow" => Color::LightYellow,
        "lightblue" => Color::LightBlue,
        "lightmagenta" => Color::LightMagenta,
        "lightcyan" => Color::LightCyan,
        "orange" => Color::Indexed(208),
        "pink" => Color::Indexed(218),
        _ => numeric(text.trim()).ok_or_else(|| NotAColor(text.to_owned()))?,
    }))
}

fn numeric(text: &str) -> Option<Color> {
    match text.strip_prefix('#') {
        Some(hex) if hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
            u32::from_str_radix(hex, 16).ok().map(Color::from_u32)
        }
        Some(_) => None,
        None => text.parse().ok().map(Color::Indexed),
    }
}

/// Black or white, from the fixed part of the palette so that no theme or bold type changes it.
pub fn contrasting(background: Color) -> Color {
    Color::Indexed(if luminance(background) > 0.2 { 16 } else { 231 })
}

/// Whether text in one colour can be read on the other.
pub fn legible(ink: Color, background: Color) -> bool {
    let [ink, background] = [ink, background].map(|color| luminance(color) + 0.05);
    ink.max(background) / ink.min(background) >= 2.0
}

fn luminance(color: Color) -> f32 {
    let [red, green, blue] = usual_rgb(color).map(|channel| (f32::from(channel) / 255.0).powi(2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// As xterm shows it.
fn usual_rgb(color: Color) -> [u8; 3] {
    const NAMED: [(Color, u32); 16] = [
        (Color::Black, 0x00_0000),
        (Color::Red, 0xcd_0000),
        (Color::Green, 0x00_cd00),
        (Color::Yellow, 0xcd_cd00),
        (Color::Blue, 0x00_00ee),
        (Color::Magenta, 0xcd_00cd),
        (Color::Cyan, 0x00_cdcd),
        (Color::Gray, 0xe5_e5e5),
        (Color::DarkGray, 0x6f_6f6f),
        (Color::LightRed, 0xff_0000),
        (Color::LightGreen, 0x00_ff00),
        (Color::LightYellow, 0xff_ff00),
        (Color::LightBlue, 0x5c_5cff),
        (Color::LightMagenta, 0xff_00ff),
        (Color::LightCyan, 0x00_ffff),
        (Color::White, 0xff_ffff),
    ];
    let cube = |level: u8| if level == 0 { 0 } else { 55 + 40 * level };
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index @ 0..16) => usual_rgb(NAMED[usize::from(index)].0),
        Color::Indexed(index @ 16..232) => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(cube),
        Color::Indexed(index) => [8 + 10 * (index - 232); 3],
        named => {
            let [_, rgb @ ..] = NAMED.iter().find(|entry| entry.0 == named).map_or(0, |entry| entry.1).to_be_bytes();
            rgb
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_names_in_any_case_hex_or_palette_numbers() {
        assert_eq!(parse("Red"), Ok(Some(Color::Red)));
        assert_eq!(parse("light_gray "), Ok(Some(Color::Gray)));
        assert_eq!(parse("#10A0ff"), Ok(Some(Color::Rgb(16, 160, 255))));
        assert_eq!(parse("255"), Ok(Some(Color::Indexed(255))));
        assert_eq!(parse("none"), Ok(None));
        for bad in ["256", "-1", "#fff", "#+12345", "reddish", ""] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn every_palette_colour_gets_legible_text() {
        for background in (0..=255).map(Color::Indexed) {
            assert!(legible(contrasting(background), background), "{background}");
        }
    }
}
