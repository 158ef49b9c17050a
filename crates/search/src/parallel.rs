//! Shares work out among threads.

use std::sync::Mutex;

/// Runs `work` on one thread for each of the buffers, and returns what it gave on the calling thread.
pub(crate) fn run_on_threads<'a, B: Send, R: Send>(buffers: &'a mut [B], work: impl Fn(&'a mut B) -> R + Sync) -> R {
    let (own, others) = buffers.split_first_mut().expect("a budget has at least one thread");
    let work = &work;
    std::thread::scope(|scope| {
        for other in others {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(other));
        }
        work(own)
    })
}

/// Applies `map` to each piece, with a thread for each of the buffers. The results keep their order.
pub(crate) fn map_pieces<B: Send, P: Send, R: Send + Default>(
    buffers: &mut [B],
    pieces: impl ExactSizeIterator<Item = P> + Send,
    map: impl Fn(&mut B, P) -> R + Sync,
) -> Vec<R> {
    let threads = buffers.len().min(pieces.len()).max(1);
    let mut results: Vec<R> = std::iter::repeat_with(R::default).take(pieces.len()).collect();
    let queue = Mutex::new(pieces.zip(&mut results));
    let next_piece = || queue.lock().ok()?.next();
    run_on_threads(&mut buffers[..threads], |buffer| {
        while let Some((piece, result)) = next_piece() {
            *result = map(buffer, piece);
        }
    });
    results
}
