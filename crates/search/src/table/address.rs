//! Addresses of words in an arena. Each shares its word with a small number.
//!
//! ```text
//!  63 . . . . . 37   36 . . . . . . . . . . 0
//! +----------------+--------------------------+
//! |    a number    |        an address        |
//! +----------------+--------------------------+
//! ```

/// The index of a word in its arena. The address 0 means "none".
pub(crate) type Address = usize;

/// With so many bits an arena can have 1 TiB.
const ADDRESS_BITS: u32 = 37;

/// The greatest address.
pub(super) const MAX_ADDRESS: u64 = (1 << ADDRESS_BITS) - 1;

/// The greatest number that can stand beside an address.
pub(super) const MAX_NUMBER: u32 = (u64::MAX >> ADDRESS_BITS) as u32;

/// The word with an address, and the low bits of a number.
#[inline]
pub(super) fn pack(number: u32, address: Address) -> u64 {
    u64::from(number) << ADDRESS_BITS | address as u64
}

#[inline]
pub(super) fn number_in(word: u64) -> u32 {
    (word >> ADDRESS_BITS) as u32
}

#[inline]
pub(super) fn address_in(word: u64) -> Address {
    (word & MAX_ADDRESS) as Address
}
