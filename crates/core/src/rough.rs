//! Rough logarithms and powers, for guesses. They are faster than the library's, and the same on every platform, as work
//! counts must be.

/// How many bits the fraction of an `f32` has.
const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
/// What is added to the exponent of an `f32` before it is stored.
const EXPONENT_BIAS: f32 = 127.0;
/// The greatest logarithm of a cost, up or down.
const MAX_EXPONENT: f32 = 64.0;
/// How far the parabola that stands for log2 between two powers of 2 bends from a straight line.
const LOG2_BEND: f32 = 0.346;
/// How far the parabola that stands for exp2 between two integers bends from a straight line.
const EXP2_BEND: f32 = 0.343;

/// log2 to within a percent.
#[inline]
pub fn log2(x: f32) -> f32 {
    let fraction = (x.to_bits() % (1 << FRACTION_BITS)) as f32 / (1 << FRACTION_BITS) as f32;
    let exponent = (x.to_bits() >> FRACTION_BITS) as f32 - EXPONENT_BIAS;
    exponent + fraction + LOG2_BEND * fraction * (1.0 - fraction)
}

/// exp2 to within a percent.
#[inline]
pub fn exp2(x: f32) -> f32 {
    let biased = x.clamp(-MAX_EXPONENT, MAX_EXPONENT) + EXPONENT_BIAS;
    let fraction = biased - (biased as u32) as f32;
    let power_of_two = f32::from_bits((biased as u32) << FRACTION_BITS);
    power_of_two * (1.0 + fraction - EXP2_BEND * fraction * (1.0 - fraction))
}
