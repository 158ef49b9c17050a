//! The cases that `sprague bench` times.

const QUOTE: &str = if cfg!(windows) { "" } else { "'" };

/// The starts that SPOTS solves in 10 seconds to 15 minutes on one core.
const NORMAL_STARTS: [u8; 13] = [12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 23, 28, 29];
/// The starts that GLOP solves in misère play in 10 to 20 seconds.
const MISERE_STARTS: [u8; 3] = [9, 10, 11];
/// Codes and last heaps: sparse, dense, two with heap parity, and two as far as their periods.
const OCTAL_RUNS: [(&str, u32); 6] = [
    ("0.6", 1_000_000),
    ("0.007", 100_000),
    ("0.106", 10_000_000),
    ("0.104", 10_000_000),
    ("0.354", 20_130_000),
    ("0.376", 4_540_000),
];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Suite {
    /// Sprouts in normal play
    Sprouts,
    /// Sprouts in misère play
    Misere,
    /// Heap games at large sizes
    Heaps,
    /// Long runs of take-and-break games
    Octal,
    /// Drawing whole random games of Sprouts
    Drawing,
}

/// A position to time.
pub struct Job {
    pub name: String,
    pub position: String,
    pub spots: Option<u8>,
    /// What each placeholder in the command of a peer stands for. The first is added if the command has none.
    pub for_peer: Vec<(&'static str, String)>,
    pub misere: bool,
    /// The flags of a case that is there to run out of its budget.
    pub own_limits: Option<[&'static str; 2]>,
}

impl Job {
    fn new(name: &str, position: String) -> Self {
        Self { name: name.to_owned(), position, spots: None, for_peer: Vec::new(), misere: false, own_limits: None }
    }
}

impl Suite {
    /// Its cases. `spots` replaces the starts of a Sprouts suite, unless it is empty.
    pub fn jobs(self, spots: &[u8]) -> Vec<Job> {
        let (starts, misere) = match self {
            Self::Sprouts => (&NORMAL_STARTS[..], false),
            Self::Misere => (&MISERE_STARTS[..], true),
            Self::Heaps => return heap_jobs(),
            Self::Octal => return OCTAL_RUNS.map(octal_job).into(),
            Self::Drawing => return Vec::new(),
        };
        let job = |&spots: &u8| Job {
            spots: Some(spots),
            for_peer: vec![("{position}", format!("{QUOTE}0*{spots}{QUOTE}")), ("{spots}", spots.to_string())],
            misere,
            ..Job::new(&format!("{spots} spots"), format!("sprouts {spots}"))
        };
        if spots.is_empty() { starts } else { spots }.iter().map(job).collect()
    }
}

fn octal_job((code, last): (&str, u32)) -> Job {
    let for_peer = vec![("{code}", code.to_owned()), ("{to}", last.to_string())];
    Job { for_peer, ..Job::new(&format!("{code} to {last}"), format!("octal:{code} {last}")) }
}

fn heap_jobs() -> Vec<Job> {
    let [a, b, c] = ["31415926", "27182818", "16180339"].map(|digits| digits.repeat(125));
    let nim = |heaps: u64| {
        (1..=heaps).fold("nim".to_owned(), |text, n| text + " " + &(n * 2_654_435_761 % 1_000_003).to_string())
    };
    vec![
        Job::new("nim, 1000 digits", format!("nim {a} {b} {c}")),
        Job::new("coins, 1000 digits", format!("coins {a} {b} {c}")),
        Job::new("poker-nim, 1000 digits", format!("poker-nim {a} {b} / {c} {c}")),
        Job::new("wythoff, 1000 digits", format!("wythoff {a} {b}")),
        Job::new("subtraction:1-10, 1000 digits", format!("subtraction:1-10 {a} {b} {c}")),
        Job::new("subtraction:2,4,7, 1000 digits", format!("subtraction:2,4,7 {a} {b} {c}")),
        Job::new("even-wins:1-4, 1000 digits", format!("even-wins:1-4 {c}")),
        Job::new("nim, 10,000 heaps", nim(10_000)),
        Job::new("nim, 100,000 heaps", nim(100_000)),
        Job::new("nim, 1,000,000 heaps", nim(1_000_000)),
        Job::new("a period of 3,539,830", "subtraction:2,16,61,75,77 10^100".to_owned()),
        Job {
            own_limits: Some(["--time-limit=5s", "--memory=100M"]),
            ..Job::new("no period in 5 s and 100M", "subtraction:3,24,91,112,115 10^100".to_owned())
        },
    ]
}
