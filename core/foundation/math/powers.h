#pragma once

/// Powers from + − × ÷ and exact scalings alone. System libraries differ in the last bit; these do not.
namespace sightline {

double exponential(double power);

/// Not a number for a negative base and a power that is not whole.
double raised(double base, double power);

} // namespace sightline
