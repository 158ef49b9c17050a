//! How messages travel.

/// Carries rank 0's messages to and from the workers, whole and in order. Worker 0 is rank 1.
pub trait Transport: Send {
    /// How many workers there are.
    fn workers(&self) -> usize;

    /// Sends a message.
    fn send(&mut self, worker: usize, message: &[u8]);

    /// Waits for the next message from any worker.
    fn receive(&mut self) -> Received;
}

/// A message from a worker.
pub struct Received {
    /// The worker that sent it.
    pub worker: usize,
    /// Its bytes.
    pub message: Vec<u8>,
}

/// A message of a worker.
pub struct Outgoing {
    /// The rank that it goes to.
    pub rank: usize,
    /// Its bytes.
    pub message: Vec<u8>,
}
