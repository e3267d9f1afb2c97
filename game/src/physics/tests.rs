use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::generate::{Run, generate};
use super::layout::Layout;
use super::protocol::{Message, decode_command, encode_command, greeting};
use super::solo::Solo;
use super::strategy::Pilot;
use super::vector::Vector;
use super::world::{Body, Command, Object, Player, Touch, World};
use crate::profile::Profile;
use crate::terminal::Screen;
use crate::testing::{assert_survives_mutation, seeded};

const ORIGINAL: &str = "repulsors = [[300, 250], [700, 400], [500, 650]]
tokens = [[600, 120], [900, 300], [800, 700], [130, 600], [400, 150]]
mines = [[512, 50]]";

fn world() -> World {
    World::new(&Layout::read(ORIGINAL).unwrap())
}

#[test]
fn the_plain_strategy_flies_as_on_the_original_server() {
    let (mut world, mut player, mut pilot, mut rows) = (world(), Player::NEW, Pilot::NEW, Vec::new());
    for tick in 1..=1070 {
        world.danger(&player).filter(|_| tick % 5 == 1).into_iter().for_each(|danger| pilot.warn(danger));
        pilot.token = Object::Token(player.token);
        world.steer(&mut player, pilot.next_command());
        world.tick();
        let touch = world.advance(&mut player);
        if touch.is_some() || [1, 50, 100, 200].contains(&tick) {
            let (you, mine) = (player.body.position, world.mines[0].position);
            rows.push(format!("{tick} {:.4} {:.4} {:.4} {:.4} {touch:?}", you.x, you.y, mine.x, mine.y));
        }
    }
    assert_eq!(
        rows,
        [
            "1 100.0999 100.0040 510.8527 51.9785 None",
            "50 204.3166 104.1727 364.1197 307.5162 None",
            "100 344.1186 112.0689 302.9464 455.8699 None",
            "200 480.9722 217.8944 306.4057 422.7115 None",
            "242 578.4626 138.1646 307.0730 385.5802 Some(Token(0))",
            "365 878.2659 284.2160 367.5899 396.4840 Some(Token(1))",
            "507 808.4109 673.3334 393.2902 348.9494 Some(Token(2))",
            "776 152.1478 613.0860 322.3360 426.1015 Some(Token(3))",
            "1070 414.3138 173.6231 360.8181 348.5998 Some(Won)",
        ]
    );
}

#[test]
fn mines_end_a_run_higher_tokens_send_back_lower_ones_do_nothing_and_the_last_wins() {
    let touching = |x, y, token| {
        let mut player = Player { body: Body { position: Vector::new(x, y), velocity: Vector::new(1.0, 0.0) }, token };
        (world().advance(&mut player), player)
    };
    assert_eq!(touching(512.0, 81.0, 0).0, Some(Touch::Mine));
    assert_eq!(touching(512.0, 82.0, 0).0, None);
    assert_eq!(touching(800.0, 700.0, 1), (Some(Touch::WrongToken(2)), Player::NEW));
    assert_eq!((touching(600.0, 120.0, 3).0, touching(600.0, 120.0, 3).1.token), (None, 3));
    assert_eq!(touching(400.0, 150.0, 4).0, Some(Touch::Won));
    assert_eq!(
        touching(1023.5, 9.0, 0).1.body,
        Body { position: Vector::new(1023.5, 9.0), velocity: Vector::new(-1.0, 0.0) }
    );
}

#[test]
fn a_warning_names_a_mine_before_a_nearer_token_and_never_the_current_one() {
    let danger = |x, y, token| world().danger(&Player { body: Body::at(Vector::new(x, y)), token });
    assert_eq!(
        [danger(440.0, 115.0, 0), danger(400.0, 190.0, 0), danger(400.0, 190.0, 4)],
        [Some(Object::Mine(0)), Some(Object::Token(4)), None]
    );
}

#[test]
fn further_mines_take_ids_from_nine() {
    assert_eq!(greeting(2)[54..], [0, 1, 0, 0, 0, 9, 1, 0, 0, 0, 3]);
}

#[test]
fn a_broken_world_file_gives_its_line_and_cause() {
    for (from, to, message) in [
        ("[600, 120], ", "", "line 2: there must be 5 tokens, not 4"),
        ("[512, 50]", "[512, nan]", "line 3: a place is [x, y]"),
        ("[512, 50]", &"[1, 1],".repeat(21), "line 3: there must be at most 20 mines"),
        ("[900, 300]", "[100, 110]", "line 2: this token touches the start"),
        ("mines", "moans", "line 3: unknown field `moans`"),
    ] {
        let flaw = Layout::read(&ORIGINAL.replace(from, to)).unwrap_err().to_string();
        assert!(flaw.starts_with(message), "{flaw}");
    }
}

#[test]
fn the_screen_draws_at_any_size() {
    let profile = Profile::production();
    let mut solo = Solo::new(world(), 1, &profile);
    for (width, height) in (0..90).flat_map(|width| (0..26).map(move |height| (width, height))) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        solo.draw(&mut buffer);
        assert!(width < 80 || height < 24 || buffer.content.iter().any(|cell| cell.symbol() == "5"));
    }
}

/// The shares won with and without heeding warnings, at later times than the generator looks.
fn rates(seeds: std::ops::Range<u64>) -> [f64; 2] {
    let (mut wins, mut runs) = ([0; 2], 0);
    for seed in seeds {
        let mut world = World::new(&generate(seed, 1).layout);
        for joined in 1..=100_000 {
            world.tick();
            if joined > 70_000 && joined % 997 == 0 {
                runs += 1;
                for (wins, heeds_warnings) in wins.iter_mut().zip([true, false]) {
                    *wins += u32::from(Run { heeds_warnings, lag: joined as usize % 3, joined }.fly(world.clone()).0);
                }
            }
        }
    }
    wins.map(|wins| f64::from(wins) / f64::from(runs))
}

#[test]
#[ignore = "slow"]
fn slow_generated_worlds_are_fair_at_joining_times_that_were_not_tried() {
    let [plain, heedless] = rates(0..200);
    println!("plain {plain:.3}, heedless {heedless:.3}");
    assert!(plain >= 0.95 && heedless <= 0.15);
}

#[test]
fn a_world_file_reads_back_and_survives_mutation() {
    let layout = generate(1, 1).layout;
    assert_eq!(Layout::read(&layout.to_string()), Ok(layout));
    assert_survives_mutation(ORIGINAL, |text| {
        Layout::read(text).inspect(|layout| assert_eq!(Layout::read(&layout.to_string()).as_ref(), Ok(layout))).is_ok()
    });
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_wire_reads_back_and_takes_any_bytes(kind in 0..6_u8, id in -2..40_i32, mut noise: Vec<u8>) {
        let [first, second, third, fourth] = id.to_be_bytes();
        let bytes = [kind, first, second, third, fourth];
        prop_assert_eq!(decode_command(bytes).map(encode_command), ((3..5).contains(&kind) && id >= 0).then_some(bytes));
        if let Some(Command::Follow(object)) = decode_command(bytes) {
            for message in [Message::Object(object), Message::CurrentToken(object), Message::Warning(object)] {
                prop_assert_eq!(Message::decode(&mut message.encode()), Ok(Some(message)));
            }
        }
        let before = noise.len();
        prop_assert!(!matches!(Message::decode(&mut noise), Ok(Some(_))) || noise.len() < before);
    }
}
