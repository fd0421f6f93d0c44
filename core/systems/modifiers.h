#pragma once

#include "core/systems/explanation.h"
#include "core/systems/pairing.h"

namespace sightline {

/// What a studio's modifiers do to one check of a built-in model.
struct Modification {
    double camouflage = 0;
    double viewFactor = 1;
    bool hides = false;

    Pairing of(Pairing pair) const
    {
        pair.observer.viewFactor = viewFactor;
        pair.target.addedCamouflage = camouflage;
        pair.hidden = hides;
        return pair;
    }

    friend bool operator==(const Modification&, const Modification&) = default;
};

/// A modifier that may apply is tried both ways. Every model sees more with less camouflage and a longer view, so two
/// cases bound them all.
struct Modifications {
    Modification sure; ///< Of those that certainly apply, as far as their values are known.
    Modification least; ///< Under which the observer sees least.
    Modification most;

    bool isKnown() const { return least == most; }
};

/// `without` is the index of one to leave out.
Modifications modificationsOf(const Pairing& pair, std::optional<std::size_t> without = {});

class SightSystem;

/// For an explanation that the system has given under the sure ones: lists them, and names those that decided.
void explainModifiers(const SightSystem& system, const Pairing& pair, Explanation& explanation);

} // namespace sightline
