//! The rows of a check, for a person, a program or a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Outcome, Row};
use crate::text::{counted, printable};

const COLUMNS: [&str; 8] = ["file", "number", "title", "result", "length", "optimal", "reason", "warnings"];
/// A longer value pushes on the rest of its own row only.
const WIDEST_COLUMN: usize = 100;
/// Without it, Excel takes the file for Windows-1252.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

impl Outcome {
    const ALL: [Self; 4] = [Self::Solved, Self::Impossible, Self::Unknown, Self::Invalid];

    fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible => "impossible",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
        }
    }
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn write_json(output: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    for row in rows {
        writeln!(output, "{}", serde_json::to_string(row)?)?;
    }
    Ok(())
}

pub fn write_csv(output: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(COLUMNS)?;
    for row in rows {
        writer.write_record([
            as_text(&row.file),
            or_empty(row.number),
            as_text(&or_empty(row.title.as_ref())),
            row.result.name().to_owned(),
            or_empty(row.length),
            or_empty(row.optimal),
            as_text(&or_empty(row.reason.as_ref())),
            as_text(&row.warnings.join("; ")),
        ])?;
    }
    output.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number, a date or a truth value.
fn as_text(value: &str) -> String {
    let value = printable(value);
    let lower = value.trim().to_lowercase();
    let mut words = lower.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    let is_part_of_a_number =
        |word: &str| ["e", "t", "am", "pm"].contains(&word) || MONTHS.iter().any(|month| word.starts_with(month));
    let is_number = lower.contains(|character: char| character.is_ascii_digit()) && words.all(is_part_of_a_number);
    let is_formula = lower.starts_with(['=', '+', '-', '@']);
    if is_formula || is_number || lower == "true" || lower == "false" { format!("'{value}") } else { value }
}

/// Warnings get lines of their own, below their row.
pub fn write_table(output: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let heading = ["File", "No.", "Title", "Result", "Moves", "Reason"].map(String::from);
    let lines: Vec<[String; 6]> = rows.iter().map(table_cells).collect();
    let width_of = |column: usize| lines.iter().chain([&heading]).map(|cells| cells[column].width()).max().unwrap_or(0);
    let widths: [usize; 6] = std::array::from_fn(|column| width_of(column).min(WIDEST_COLUMN));
    writeln!(output, "{}", aligned(&heading, widths))?;
    for (row, cells) in rows.iter().zip(&lines) {
        writeln!(output, "{}", aligned(cells, widths))?;
        for warning in &row.warnings {
            writeln!(output, "  warning: {}", printable(warning))?;
        }
    }
    writeln!(output, "\n{}", summary(rows))
}

fn table_cells(row: &Row) -> [String; 6] {
    let unproven = (row.optimal == Some(false)).then_some("not proven to be the fewest");
    let reason = or_empty(row.reason.as_deref().or(unproven));
    let title = or_empty(row.title.as_ref());
    [&row.file, &or_empty(row.number), &title, row.result.name(), &or_empty(row.length), &reason].map(printable)
}

fn aligned(cells: &[String; 6], widths: [usize; 6]) -> String {
    let are_numbers = [false, true, false, false, true, false];
    let mut padded = Vec::new();
    for ((cell, width), is_number) in cells.iter().zip(widths).zip(are_numbers) {
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        padded.push(if is_number { padding + cell } else { format!("{cell}{padding}") });
    }
    padded.join("  ").trim_end().to_owned()
}

fn summary(rows: &[Row]) -> String {
    let count = |outcome| rows.iter().filter(|row| row.result == outcome).count();
    let counts = Outcome::ALL.map(|outcome| format!("{} {}", count(outcome), outcome.name()));
    let files = rows.chunk_by(|first, second| first.file == second.file).count();
    let warned = rows.iter().filter(|row| !row.warnings.is_empty()).count();
    format!("{}: {}; {warned} with warnings.", counted(files, "file"), counts.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_a_spreadsheet_would_change_are_marked_as_text() {
        for name in ["=1+1", "+49", "-x", "@home", " =A1", "007", "1-2", "1e5", "March 3", "10:29 pm", "TRUE"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in ["", "Level 1", "1.json", "ann/2.txt", "March"] {
            assert_eq!(as_text(name), name);
        }
    }
}
