//! Runs plain loops on the widest vector instructions that the processor has, and on several threads.

use std::ops::BitXor;

use fearless_simd::{Level, Simd, dispatch};

/// A stored nimber.
pub(in crate::octal) trait Value:
    Copy + Default + Eq + BitXor<Output = Self> + Into<u16> + TryFrom<usize> + Send + Sync
{
    #[inline(always)]
    fn index(self) -> usize {
        self.into().into()
    }
}

impl Value for u8 {}
impl Value for u16 {}

/// The instructions to use. `None` is those that every processor of the kind has.
#[derive(Clone, Copy)]
pub(in crate::octal) struct Vectors(Option<Level>);

impl Vectors {
    pub fn new(are_wanted: bool) -> Self {
        Self(are_wanted.then(Level::new))
    }

    /// Compiles the work once for each set of instructions. All that it calls must be inlined to gain by that.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Some(level) => dispatch!(level, simd => simd.vectorize(work)),
            None => work(),
        }
    }
}

/// Does `work` with each tool on a thread of its own, and `aside` on this one. Without that, this takes the first tool.
pub(super) fn in_parallel<A, T: Send, R: Send>(
    aside: Option<impl FnOnce() -> A>,
    tools: &mut [T],
    work: impl Fn(usize, &mut T) -> R + Sync,
) -> (Option<A>, Vec<R>) {
    let mut results: Vec<Option<R>> = tools.iter().map(|_| None).collect();
    let helpers = tools.len() - usize::from(aside.is_none());
    let queue = std::sync::Mutex::new(tools.iter_mut().zip(&mut results).enumerate());
    let next = || queue.lock().ok()?.next();
    let drain = || std::iter::from_fn(next).for_each(|(at, (tool, result))| *result = Some(work(at, tool)));
    let aside = std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        (0..helpers).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, drain)));
        let aside = aside.map(|aside| aside());
        drain();
        aside
    });
    (aside, results.into_iter().flatten().collect())
}
