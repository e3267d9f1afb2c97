//! `check`, on a class's folders.

use std::path::Path;

use serde_json::json;

use crate::sandbox::Sandbox;

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann/maps.txt", "; =SUM(1), \"two\"\no.O\n\no#O\n\no?O");
    sandbox.write("class/bob/deep/er/notes.pdf", "%PDF-1.4");
    std::fs::create_dir(sandbox.path("class/cy")).unwrap();
    sandbox
}

#[test]
fn every_level_and_every_other_file_gets_a_row() {
    let rows = class().run("chase check class --json", "").objects();
    let results: Vec<_> = rows.iter().map(|row| json!([row["number"], row["result"], row["length"]])).collect();
    let other = json!([null, "invalid", null]);
    assert_eq!(
        results,
        [json!([1, "solved", 2]), json!([2, "impossible", null]), json!([3, "invalid", null]), other.clone(), other]
    );
    for (row, words) in rows[1..].iter().zip(["walled off", "line 6: column 2", "a PDF document", "empty"]) {
        assert!(row["reason"].as_str().unwrap().contains(words), "{row}");
    }
}

#[test]
fn a_person_gets_a_summary_and_only_strict_fails() {
    let sandbox = class();
    let summary = "3 files: 1 solved, 1 impossible, 0 unknown, 3 invalid; 0 with warnings.";
    assert_eq!(sandbox.run("chase check class", "").last_line(), summary);
    assert_eq!(sandbox.run("chase check class --strict", "").code, Some(1));
    assert_eq!(sandbox.run("chase check - --strict", "oO").code, Some(0));
    sandbox.run("chase check class nowhere", "").assert_refused("nowhere");
}

#[test]
fn the_csv_keeps_names_as_text() {
    let printed = class().run("chase check class --csv", "").stdout;
    let mut reader = csv::Reader::from_reader(printed.as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec!["file", "number", "title", "result", "length", "optimal", "reason", "warnings"]
    );
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!((records.len(), &records[0][2], &records[0][5]), (5, "'=SUM(1), \"two\"", "true"));
}

#[test]
fn an_impossible_level_gets_its_simple_reason() {
    for (game, text, reason) in [
        ("parking", "2 3\n**+\n..@", "the red car is not in line with the exit"),
        ("parking", "1 4\n**+@", "a wall, or a vehicle in its own lane, keeps the red car from the exit"),
        ("dungeon", r#"{"picture": ["@#>"]}"#, "the exit is walled off"),
        ("dungeon", r#"{"picture": ["@A>"]}"#, "the exit is behind a door that has no key"),
        ("dungeon", r#"{"picture": ["@."]}"#, "there is no goal"),
        ("dungeon", "#@$..#", "there are fewer boulders than switches: 1 boulder for 2"),
        ("dungeon", "#.@$#", "no sequence of moves wins"),
    ] {
        let row = Sandbox::new().run(&format!("{game} check - --json"), text).objects().remove(0);
        assert_eq!((&row["result"], &row["reason"]), (&json!("impossible"), &json!(reason)));
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn real_folders_get_their_known_results() {
    let corpus = std::env::var("GAME_CORPUS").unwrap();
    for (game, budget) in [("dungeon", 1_000_000), ("parking", 16_000_000)] {
        let folder = Path::new(&corpus).join(game);
        let rows =
            Sandbox::new().run(&format!("{game} check {} --json --budget {budget}", folder.display()), "").objects();
        for line in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
            let fields: Vec<_> = line.split('\t').collect();
            let of_file: Vec<_> = rows.iter().filter(|row| row["file"] == json!(folder.join(fields[0]))).collect();
            let [row] = of_file[..] else { panic!("{line}: {of_file:?}") };
            match fields[1] {
                "loads" => assert_ne!(row["result"], "invalid", "{line}"),
                result @ ("invalid" | "impossible") => assert_eq!(row["result"], result, "{line}"),
                length => assert_eq!(row["length"].to_string(), length, "{line}"),
            }
        }
    }
}
