use crate::{command, finish, json, json_with_code};

#[test]
fn one_thread_gives_the_same_signature_every_time() {
    let [a, b] = [(); 2].map(|()| json("bench --spots 7,9"));
    assert!(a["signature"].is_u64() && a["signature"] == b["signature"]);
    assert_eq!((a["cases"][0]["winner"].as_str(), a["cases"][1]["winner"].as_str()), (Some("second"), Some("first")));
    assert!(json("bench --spots 7 --threads 2")["signature"].is_null());
    assert!(json_with_code("bench --spots 63 --time-limit 20ms", 3)["signature"].is_null());
}

#[cfg(unix)]
#[test]
fn a_peer_gets_each_position_and_must_succeed() {
    let with_peer = |peer: &str| {
        let mut command = command("bench --spots 5 --peer");
        command.arg(peer);
        finish(command, b"")
    };
    for peer in ["test {position}/{spots} = '0*5/5'", "test '0*5' ="] {
        assert!(with_peer(peer).out.contains("times as fast by geometric mean"));
    }
    let failed = with_peer("false");
    assert!(failed.code == 2 && failed.err.contains("the peer `false '0*5'` failed"));
}

#[test]
fn the_ladder_compares_with_the_conjecture_and_verifies_its_proofs() {
    let ladder = json(&format!("bench --ladder --spots 11 --proofs {}", crate::folder("ladder")));
    let rungs = ladder["rungs"].as_array().unwrap();
    let winners: String = rungs.iter().map(|rung| &rung["winner"].as_str().unwrap()[..1]).collect();
    assert_eq!((winners.as_str(), &ladder["without_gap"]), ("ssfffsssfff", &11.into()));
    assert!(rungs.iter().all(|rung| rung["as_conjectured"] == true && rung["verified_claims"].is_u64()));
}
