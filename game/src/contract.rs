//! What every turn-based game must do to stand on the engine.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::chase::Chase;
use crate::engine::{Budget, Command, Puzzle, Record, Session, Snapshot, Status, Verdict, solve};
use crate::profile::Profile;
use crate::scene::{Setting, View};
use crate::terminal::draw::{Dialog, Dressing, Help, Message, Stage, Tone};
use crate::terminal::play::dressing;

fn assert_draws_at_any_size<G: View>(session: &Session<G>) {
    let (profile, controls) = (Profile::production(), G::Controls::default());
    let scene =
        session.history.position().scene(&Setting { controls: Some(&controls), ..Setting::new(&profile, session) });
    let dressing = Dressing {
        message: Message::plain("word ".repeat(40)),
        keys: dressing::keys(session),
        dialog: Some(Dialog {
            heading: "End".into(),
            tone: Tone::Good,
            lines: vec!["A line".into()],
            keys: G::KEYS.into(),
        }),
        ..dressing::plain(session, Some(1))
    };
    let mut stage = Stage::default();
    for (width, height) in
        (0..60).chain([80, 200]).flat_map(|width| (0..16).chain([24, 60]).map(move |height| (width, height)))
    {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        stage.zoomed_out ^= (width + height) % 3 == 0;
        stage.draw(&mut buffer, &scene, &dressing);
        let text: String = buffer.content.iter().map(ratatui::buffer::Cell::symbol).collect();
        assert!(width < 80 || height < 24 || text.contains("q Quit"));
        Help::new(G::TITLE, G::HELP).draw(&mut buffer);
    }
}

pub fn assert_contract<G: View>(mut session: Session<G>, win: Vec<G::Action>) {
    let state =
        |session: &Session<G>| (session.history.position().rows(), session.history.cursor(), G::json_fields(session));
    assert_eq!(G::read(&session.level().text).unwrap()[0].start.rows(), session.level().start.rows());
    assert_draws_at_any_size(&session);
    for action in win {
        assert_eq!(action.to_string().parse::<G::Action>().ok().as_ref(), Some(&action));
        let before = state(&session);
        session.perform(Command::Act(action)).unwrap();
        let after = state(&session);
        session.perform(Command::Undo).unwrap();
        assert_eq!(state(&session), before);
        let text = Snapshot::of(&session).to_text();
        session = Record::read(&text).unwrap().session().unwrap();
        assert_eq!((state(&session), Snapshot::of(&session).to_text()), (before, text));
        session.perform(Command::Redo).unwrap();
        assert_eq!(state(&session), after);
    }
    assert_eq!(session.history.status(), Status::Won);
    assert_draws_at_any_size(&session);
}

fn assert_puzzle_contract<G: View + Puzzle>(text: &str) {
    let session = Session::new(G::read(text).unwrap(), 0);
    let Verdict::Solved(solution) = solve(session.history.position(), Budget::new(G::DEFAULT_BUDGET)) else {
        panic!("unsolved")
    };
    assert_contract(session, solution.moves);
}

#[test]
fn the_chase_keeps_the_contract() {
    assert_puzzle_contract::<Chase>(&format!("x.o.#\n{}{}O", ".\n".repeat(30), ".".repeat(40)));
}

#[test]
fn the_dungeon_keeps_the_contract() {
    assert_puzzle_contract::<crate::dungeon::Dungeon>(r#"{"picture": ["@a|A1#1.0_", "x####$!..>"]}"#);
}

#[test]
fn parking_keeps_the_contract() {
    assert_puzzle_contract::<crate::parking::Parking>("6 6\n++++++\n+  a +\n+**a @\n+    +\n+    +\n++++++");
}
