//! Small proofs written out in full, damaged files, and the limits.

use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use sprague_check::{Error, Outcome, Progress, Resources, Verdict, verify};

/// The number of the line that gives the position.
const POSITION_LINE: u64 = 4;
/// The number of the line that names the winner.
const WINNER_LINE: u64 = 5;
/// The number of the first line after the head.
const FIRST_CLAIM: u64 = 6;

/// A proof in version 1 of the format. Each of the claims ends in a newline.
fn proof(convention: &str, position: &str, winner: &str, claims: &str) -> String {
    let head = format!("sprague-proof 1\ngame sprouts\nconvention {convention}\nposition {position}\nwinner {winner}");
    format!("{head}\n{claims}end\n")
}

fn version_2(proof: String) -> String {
    proof.replace("proof 1", "proof 2")
}

fn version_3(proof: String) -> String {
    proof.replace("proof 1", "proof 3")
}

/// A proof about the empty position, which holds if these lines do.
fn with_rules(lines: &str) -> String {
    version_3(proof("normal", "!", "second", lines))
}

/// A misère proof about the empty position, which holds if these lines do.
fn with_misere_lines(lines: &str) -> String {
    version_3(proof("misere", "!", "first", lines))
}

/// A valid proof of eight lines.
fn one_spot() -> String {
    proof("normal", "0", "second", "0 0\nAB|AB 1\n")
}

fn two_threads() -> Resources {
    Resources { threads: NonZeroUsize::new(2).unwrap(), ..Resources::default() }
}

fn check(bytes: impl AsRef<[u8]>) -> Result<Verdict, Error> {
    verify(bytes.as_ref(), two_threads(), &Progress::default())
}

fn compress(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 3).unwrap()
}

#[track_caller]
fn assert_invalid(bytes: impl AsRef<[u8]>, expected_line: u64, words: &str) {
    match check(bytes) {
        Err(Error::Invalid { line, reason }) => {
            assert_eq!(line, expected_line, "{reason}");
            assert!(reason.contains(words), "{reason}");
        }
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    match check(bytes) {
        Err(Error::Refused(reason)) => assert!(reason.contains(words), "{reason}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn reports_the_verdict_and_the_progress() {
    let progress = Progress::default();
    let verdict = verify(&compress(&one_spot())[..], Resources::default(), &progress).unwrap();
    let outcomes = vec![Outcome { position: "0".to_owned(), first_wins: false }];
    assert_eq!(verdict, Verdict { outcomes, misere: false, claims: 2 });
    assert_eq!(progress.counts(), (2, 2));
}

#[test]
fn ignores_layout() {
    let spaced = one_spot().replace(' ', " \t").replace('\n', " \r\n \r\n");
    check(format!("\u{feff}# A comment\n\n{spaced}")).unwrap();
    check(one_spot().trim_end()).unwrap();
}

#[test]
fn names_lone_returns_however_long_the_proof_is() {
    for claims in [String::new(), "1 1\n".repeat(20_000)] {
        let error = check(proof("normal", "0", "second", &claims).replace('\n', "\r")).unwrap_err();
        assert!(error.to_string().contains("lone CR"), "{error}");
    }
}

#[test]
fn follows_the_rules_of_normal_play() {
    check(proof("normal", "!", "second", "")).unwrap();
    check(proof("normal", "0*9+0*9", "second", "")).unwrap();
    check(proof("normal", "22", "first", "")).unwrap();
    assert_invalid(proof("normal", "0", "second", ""), WINNER_LINE, "do not show");
    assert_invalid(proof("normal", "0", "second", "0 1\n"), FIRST_CLAIM, "option AB|AB");
    assert_invalid(proof("normal", "0", "second", "22 2\n"), FIRST_CLAIM, "value 1");
    assert_invalid(proof("normal", "0", "second", "22 1\n2.2 0\n"), FIRST_CLAIM + 1, "line 6");
    assert_invalid(proof("normal", "0", "second", "22+22 0\n"), FIRST_CLAIM, "one land");
}

#[test]
fn follows_the_rules_of_misere_play() {
    check(proof("misere", "!", "first", "")).unwrap();
    check(proof("misere", "0", "first", "lost AB|AB\n")).unwrap();
    check(proof("misere", "0", "first", "small AB|AB\nsmall 0\n")).unwrap();
    check(proof("misere", "22", "second", "small 22\ntree t0 t0*\nlost t0*\nlost t1+t1\nlost t1*+t1*\n")).unwrap();
    assert_invalid(proof("misere", "0", "first", "small 0\n"), FIRST_CLAIM, "AB|AB");
    assert_invalid(proof("misere", "0", "first", "lost t0*+t0*\n"), FIRST_CLAIM, "no move");
    assert_invalid(proof("misere", "0", "first", "tree t0 t0*\nlost t0*\nlost t1\n"), FIRST_CLAIM + 2, "option t0*");
    assert_invalid(proof("misere", "0", "first", "tree t1\n"), FIRST_CLAIM, "t1");
    assert_invalid(proof("misere", "0", "second", "lost AB|AB\n"), WINNER_LINE, "do not show");
}

#[test]
fn rejects_malformed_positions() {
    let bad_letters = ["1A", "1A1A", "1A.1A", "1A|1A|1A", "1A+1A", "1a.1a", "1aaa", "1Z", "1Z(0)|1Z(0)", "1m(1"];
    let bad_spots = ["01", "10", "0*", "0*0", "0*2A|1A"];
    let bad_symbols = ["1..1", "1|", "+1", "3", "é", "1+!"];
    for position in bad_letters.into_iter().chain(bad_spots).chain(bad_symbols) {
        assert_invalid(proof("normal", position, "first", ""), POSITION_LINE, "");
    }
}

#[test]
fn detects_cuts_and_additions() {
    for bytes in [one_spot().trim_end().as_bytes(), &compress(&one_spot())] {
        for length in 0..bytes.len() {
            assert!(matches!(check(&bytes[..length]), Err(Error::Invalid { .. })), "{length} bytes");
        }
    }
    assert_invalid(one_spot() + "22 1\n", 9, "follow `end`");
    assert_invalid([compress(&one_spot()), compress("22 1\n")].concat(), 9, "follow `end`");
    for addition in ["\n", "22 1\n# Text that is in no frame."] {
        assert_invalid([compress(&one_spot()), addition.into()].concat(), 9, "damaged");
    }
}

#[test]
fn reads_every_frame_of_data_and_no_skippable_one() {
    let text = one_spot();
    let (start, rest) = text.split_at(40);
    for first_byte in [0x50, 0x5f] {
        let skippable = [&[first_byte, 0x2a, 0x4d, 0x18, 5, 0, 0, 0][..], b"22 0\n"].concat();
        let file = [&skippable[..], &compress(start), &skippable, &compress(rest), &skippable].concat();
        assert_eq!(check(&file).unwrap(), check(&text).unwrap());
        assert_invalid(&file[..file.len() - 1], 9, "cut off");
        assert_invalid(&skippable, 1, "expected `sprague-proof`");
    }
}

#[test]
fn enforces_the_limits() {
    assert_refused(one_spot().replace("proof 1", "proof 5"), "newer");
    check(proof("normal", "0*127+0*127+2+2+2", "second", "")).unwrap();
    assert_refused(proof("normal", "0*255+2", "second", ""), "765 lives");
    assert_refused(proof("normal", "0*99999999999999999999999", "second", ""), "765 lives");
    assert_refused(proof("normal", "0", "second", "0 766\n"), "nimber");
    check("#".repeat(65_536) + "\r\n" + &one_spot()).unwrap();
    assert_refused("#".repeat(65_537) + "\n" + &one_spot(), "65,536");
    let blank_lines = "\n".repeat(20 << 20);
    assert_refused(compress(&(blank_lines + &one_spot())), "100 times");
}

#[test]
fn refuses_a_large_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(one_spot().as_bytes()).unwrap();
    let mut wide = encoder.finish().unwrap();
    // The sixth byte of this frame gives the window, here 2 to the power of 10 + 20.
    wide[5] = 20 << 3;
    assert_refused(&wide, "window");
    assert_refused([compress(""), wide].concat(), "window");
}

#[test]
fn tells_a_failing_disk_from_a_damaged_file() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("no disk"))
        }
    }
    for bytes in [one_spot().into_bytes(), compress(&one_spot())] {
        let result = verify(bytes[..20].chain(Failing), Resources::default(), &Progress::default());
        assert!(matches!(result, Err(Error::Io(_))), "{result:?}");
    }
}

#[test]
fn random_damage_is_never_taken_for_a_failing_disk() {
    let mut rng = fastrand::Rng::with_seed(3);
    let proofs = [
        proof("normal", "0*2", "second", "1a1a.AB|0.AB 1\n12Z(1)|m(1)2aA 0\n"),
        proof("misere", "0*2", "first", "small AB|AB\ntree t0 t0*\nlost 1a1a.A|2A+t1*\n"),
        with_rules("rule 1A 2A 1\nrule 1.AB 2AB 1\nrule Aa1a 2A 0\n12A|2A 0\n"),
        with_misere_lines("rule 2CB|C2A 2A+2B 1\nsmall-lives 4\ntree t0 t0*\nlost 1A|2AB|2BC|2C+t1\n"),
    ];
    for _ in 0..7500 {
        let text = rng.choice(&proofs).unwrap();
        let is_compressed = rng.u8(..4) == 0;
        let mut bytes = if is_compressed { compress(text) } else { text.clone().into_bytes() };
        for _ in 0..rng.u8(1..4) {
            let index_in_second_half = rng.usize(bytes.len() / 2..bytes.len());
            bytes[index_in_second_half] = rng.choice(*b"012aAB.|+*!t() \n\xff").unwrap();
        }
        let result = check(&bytes);
        assert!(!matches!(result, Err(Error::Io(_))), "{result:?}");
    }
}

#[test]
fn takes_22_for_1_only_in_version_2() {
    for text in [proof("normal", "22+1", "second", ""), proof("misere", "2.2", "second", "lost 1\n")] {
        assert_invalid(&text, WINNER_LINE, "do not show");
        check(version_2(text)).unwrap();
    }
    check(version_2(proof("misere", "12", "first", "small 12\nsmall 1\nsmall AB|AB\n"))).unwrap();
}

#[test]
fn accepts_true_rules_and_no_others() {
    for (regions, heap) in [("1A 2A", 1), ("0.A 2A", 0), ("0.AB 2AB", 0)] {
        assert_eq!(check(with_rules(&format!("rule {regions} {heap}\n"))).unwrap().claims, 1);
        assert_invalid(with_rules(&format!("rule {regions} {}\n", 1 - heap)), FIRST_CLAIM, "gap");
    }
    // `12aAa|12.A` has the nimber 2, and `12aAa|2A` has 0.
    assert_invalid(with_rules("rule 12.A 2A 0\n"), FIRST_CLAIM, "not alike");
    assert_invalid(with_rules("rule 12.A 2A 1\n"), FIRST_CLAIM, "not alike");
}

#[test]
fn applies_rules() {
    let with_rule = |position, winner| version_2(proof("normal", position, winner, "rule 1A 2A 1\n"));
    check(with_rule("1A|1A+2A|2A", "second")).unwrap();
    check(with_rule("1A|2A+2A|2A", "first")).unwrap();
    assert_invalid(with_rule("1A|2A+2A|2A", "second"), WINNER_LINE, "do not show");
}

#[test]
fn refuses_near_misses() {
    for first in ["0*2.2.A", "0*4.A"] {
        assert_invalid(with_rules(&format!("rule {first} 2A 1\n")), FIRST_CLAIM, "not alike");
    }
    assert_refused(with_rules("rule 0*7.A 2A 1\n"), "20 lives");
    check(with_rules("rule AC2|0*2.C 2A 1\n")).unwrap();
    assert_invalid(with_misere_lines("rule AC2|0*2.C 2A 1\n"), FIRST_CLAIM, "not alike");
}

/// The rule leads to `2A|2A` in the end, but these proofs use a form on the way there.
#[test]
fn accepts_any_form() {
    let normal = |winner| version_3(proof("normal", "1A|1A+1", winner, "rule 1A 2A 1\n1 1\n1A|2A 0\n"));
    let misere_claims = "rule 1A 2A 1\nlost 1\nlost t0*\nlost 1A|2A+t0*\n";
    let misere = |winner| version_3(proof("misere", "1A|1A", winner, misere_claims));
    check(normal("second")).unwrap();
    check(misere("second")).unwrap();
    assert_invalid(normal("first"), WINNER_LINE, "do not show");
    assert_invalid(misere("first"), WINNER_LINE, "do not show");
}

#[test]
fn replaces_small_lands_by_trees() {
    // Three spots have nine lives, and count for seven.
    let three_spots =
        |lives: u32| version_3(proof("misere", "0*3", "second", &format!("small-lives {lives}\nlost t0*\n")));
    check(three_spots(7)).unwrap();
    assert_invalid(three_spots(6), WINNER_LINE, "do not show");
    assert_invalid(with_misere_lines("small-lives 3\nlost 0\n"), FIRST_CLAIM + 1, "no move");
}

#[test]
fn rejects_misplaced_lines_of_misere_play() {
    assert_invalid(with_misere_lines("small-lives 3\nsmall-lives 3\n"), FIRST_CLAIM + 1, "only once");
    assert_invalid(with_misere_lines("lost t0*\nsmall-lives 3\n"), FIRST_CLAIM + 1, "before the claims");
    assert_invalid(with_misere_lines("lost t0*\nrule 1A 2A 1\n"), FIRST_CLAIM + 1, "before the claims");
    assert_invalid(with_misere_lines("small AB|AB\n"), FIRST_CLAIM, "expected");
    assert_invalid(with_misere_lines("small-lives many\n"), FIRST_CLAIM, "expected");
    assert_invalid(version_2(proof("misere", "!", "first", "small-lives 3\n")), FIRST_CLAIM, "expected");
    check(with_misere_lines("small-lives 16\n")).unwrap();
    assert_refused(with_misere_lines("small-lives 17\n"), "above 16");
}

#[test]
fn samples_of_version_3_verify_and_cannot_be_turned_round() {
    for text in [include_str!("samples/normal-3.txt"), include_str!("samples/misere-3.txt")] {
        let progress = Progress::default();
        progress.save_memory();
        let verdict = verify(text.as_bytes(), two_threads(), &progress).unwrap();
        assert!(verdict.outcomes[0].first_wins == verdict.misere);
        assert_eq!(progress.counts(), (verdict.claims, verdict.claims));
        let [winner, loser] = if verdict.outcomes[0].first_wins { ["first", "second"] } else { ["second", "first"] };
        assert_invalid(text.replace(winner, loser), WINNER_LINE, "do not show");
    }
}

#[test]
fn rejects_malformed_rules() {
    let bad_links =
        ["1 1 0", "1B 2B 1", "1AB 2A 0", "1AC 2AC 0", "1A2A 2A 0", "1A|2B 2AB 0", "1A+1 2A 0", "1AB|2B 2A 0"];
    let bad_words = ["", "1A 2A", "1A 2A 2", "1A 2A 1 1"];
    let bad_lives = ["2A 1A 1", "A A 0", "1A A 1", "1AB 2A+B 0", "1A 2A+1 0"];
    for rule in bad_links.into_iter().chain(bad_words).chain(bad_lives) {
        assert_invalid(with_rules(&format!("rule {rule}\n")), FIRST_CLAIM, "");
    }
    assert_invalid(version_2(proof("normal", "!", "second", "rule 2CA|2C 2A 1\n")), FIRST_CLAIM, "version 2");
    assert_invalid(with_rules("1 1\nrule 1A 2A 1\n"), FIRST_CLAIM + 1, "before the claims");
    assert_invalid(proof("normal", "!", "second", "rule 1A 2A 1\n"), FIRST_CLAIM, "expected a land");
    assert_invalid(version_2(proof("misere", "!", "first", "rule 1A 2A 1\n")), FIRST_CLAIM, "expected `small");
}

#[test]
fn enforces_the_limits_on_rules() {
    check(with_rules(&"rule 1A 2A 1\n".repeat(100_000))).unwrap();
    assert_refused(with_rules(&"rule 1A 2A 1\n".repeat(100_001)), "100,000 rules");
    let chain = "2AC|CD|DE|EF|FG|GH|HI|IJ|JK|KL|LM|MN|NO|OP|PQ|QR|RS";
    check(with_rules(&format!("rule {chain}|2S {chain}|2S 0\n"))).unwrap();
    assert_refused(with_rules(&format!("rule {chain}|1S 2A 0\n")), "20 lives");
}

/// A proof of version 4 with these `position` and `winner` lines.
fn of_positions(convention: &str, statements: &str, claims: &str) -> String {
    format!("sprague-proof 4\ngame sprouts\nconvention {convention}\n{statements}{claims}end\n")
}

#[test]
fn checks_the_winner_of_every_position() {
    let statements = "position 0\nwinner second\n\n# Another\nposition 0+1\nwinner first\nposition !\nwinner second\n";
    let text = of_positions("normal", statements, "0 0\nAB|AB 1\n");
    let winners: Vec<bool> = check(&text).unwrap().outcomes.iter().map(|outcome| outcome.first_wins).collect();
    assert_eq!(winners, [false, true, false]);
    assert_invalid(text.replace("first", "second"), 9, "do not show");
    assert_invalid(text.replace("!\nwinner second", "!\nwinner first"), 11, "do not show");
    assert_invalid(text.replace("winner first\n", ""), 9, "expected `winner`");
    assert_invalid(text.replace("proof 4", "proof 3"), 8, "only one pair");
    assert_invalid(text.replace("end", "position 0\nwinner first\nend"), 14, "before all claims");

    let misere = of_positions("misere", "position 0\nwinner first\nposition AB|AB\nwinner second\n", "lost AB|AB\n");
    assert_eq!(check(&misere).unwrap().outcomes.len(), 2);
    assert_invalid(misere.replace("second", "first"), 7, "do not show");
}

#[test]
fn enforces_the_limit_on_positions() {
    let statement = "position !\nwinner second\n";
    check(of_positions("normal", &statement.repeat(100_000), "")).unwrap();
    assert_refused(of_positions("normal", &statement.repeat(100_001), ""), "100,000 positions");
}

#[test]
fn takes_rules_after_the_claims_in_version_4_and_reports_the_first_false_one() {
    let statement = "position 1A|1A+1\nwinner second\n";
    check(of_positions("normal", statement, "1 1\n1A|2A 0\nrule 1A 2A 1\n")).unwrap();
    assert_invalid(of_positions("normal", statement, "1 0\nrule 12.A 2A 0\nrule 1A 2A 0\n"), 7, "not alike");
}
