//! Advice for a bot's author, from the report on a short match.

use super::referee::Report;
use crate::text::counted;

/// The match stops here, so that a silent bot is not waited for a hundred times.
pub const MOST_FAULTS: u32 = 5;

/// Empty if nothing is wrong. `wasted` counts the steps off the board.
pub fn advice(report: &Report, wasted: u32) -> Vec<String> {
    let turns = |count: u32| counted(count as usize, "turn");
    let flush =
        "Flush after every line: print(..., flush=True) in Python, System.out.flush() in Java, fflush(stdout) in C.";
    let findings = [
        (report.missed_ready > 0, format!("It did not say \"ready\" in time. Print that word on a line after reading the start line. {flush}")),
        (report.absences > 0, format!("It crashed or ended early, and missed {}. Its log may show why.", turns(report.absences))),
        (report.malformed > 0, format!("Its answer was malformed in {}. DX and DY must be whole numbers, -1, 0 or 1: a step, not a cell.", turns(report.malformed))),
        (report.late_answers > 0, "Some answers came after their round. A move must take less than --timeout-ms, which is 200 unless you raise it.".into()),
        (report.timeouts > 0 && report.late_answers == 0, format!("No answer came in time in {}. Look for an endless loop. Print three numbers, ROUND DX DY, such as \"7 1 -1\". {flush}", turns(report.timeouts))),
        (report.stray_lines > 0, "It printed other lines on standard output. They are skipped, but debugging belongs on standard error.".into()),
        (wasted > 0, format!("It stepped off the board in {}, which is no fault but wastes the turn. y grows downward.", turns(wasted))),
    ];
    findings.into_iter().filter_map(|(applies, advice)| applies.then_some(advice)).collect()
}
